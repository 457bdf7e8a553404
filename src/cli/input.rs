//! The INPUT arguments that every command shares: a file, stdin, a demo or a soup.

use std::fs::File;
use std::io::{self, BufRead, IsTerminal};
use std::num::{IntErrorKind, ParseIntError};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use veclife_formats::{DEFAULT_MAX_CELLS, Remedy};
use veclife_system::failure::{Failure, shown, tell};
use veclife_system::output::{refuse_to_replace, refuse_to_replace_stdin};

use crate::demos::{self, Demo};
use crate::{Error, Field, Input, InputFormat, ReadOptions};

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
#[command(group = clap::ArgGroup::new("source").args(["input", "demo", "soup"]))]
pub struct InputArgs {
    /// A field, array, picture or Life pattern; - or nothing for stdin
    input: Option<PathBuf>,
    /// A built-in field
    #[arg(long, value_name = "NAME", ignore_case = true)]
    demo: Option<Demo>,
    /// A random field, half alive
    #[arg(long, value_name = "HxW", value_parser = size)]
    soup: Option<(usize, usize)>,
    /// The soup's seed [default: 0]
    #[arg(long, value_name = "N", requires = "soup", conflicts_with_all = ["input", "demo"])]
    seed: Option<u64>,
    /// The input's format, if its content does not tell
    #[arg(long, value_name = "FORMAT", conflicts_with_all = ["demo", "soup"], ignore_case = true)]
    from: Option<InputFormat>,
    /// Dead cells to add on each side [default: min(k, 500) for patterns, else 0]
    #[arg(long, value_name = "N", value_parser = cell_count, conflicts_with = "size")]
    margin: Option<usize>,
    /// Centre the input in a field of this size
    #[arg(long, value_name = "HxW", value_parser = size)]
    size: Option<(usize, usize)>,
    /// Scale a picture down to fit this size
    #[arg(long, value_name = "HxW", value_parser = size, conflicts_with_all = ["demo", "soup"])]
    fit: Option<(usize, usize)>,
    /// Refuse a field with more cells than this
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_CELLS)]
    max_cells: u64,
}

impl InputArgs {
    /// Loads a field with at least one cell. With no input, the lesson's `example` stands in,
    /// with its own number of generations.
    pub fn load_for_lesson(
        &self,
        generations: usize,
        example: impl FnOnce() -> (Field, usize),
    ) -> Result<Input, Failure> {
        let named = self.input.is_some() || self.demo.is_some() || self.soup.is_some();
        let input = if named || stdin_has_data() {
            self.load(generations)?
        } else {
            let (field, k) = example();
            // Read back as text, so that --margin and the like apply to it as to any input.
            let (h, w) = field.dim();
            let text = format!("{h} {w} {k}\n{field}");
            crate::read(text.as_bytes(), self.options(generations)).map_err(failure)?
        };
        match input.field.dim() {
            (0, _) | (_, 0) => {
                Err(Failure::Input("the field is empty, so there is nothing to show".into()))
            }
            _ => Ok(input),
        }
    }

    /// Loads the input, giving a pattern room for `generations`.
    pub fn load(&self, generations: usize) -> Result<Input, Failure> {
        let options = self.options(generations);
        let (name, loaded) = match (self.demo, self.soup, self.file()) {
            (Some(demo), ..) => ("--demo".into(), demo.load(options)),
            (_, Some(size), _) => {
                ("--soup".into(), demos::soup(size, self.seed.unwrap_or(0), &options))
            }
            (.., Some(path)) => {
                let file = File::open(path).map_err(|error| Failure::in_file(path, error))?;
                (shown(path), crate::read(file, options))
            }
            _ => {
                if io::stdin().is_terminal() {
                    let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                    tell(format_args!("Type or paste a field, then {end}. Or try --demo glider."));
                }
                ("stdin".into(), crate::read(io::stdin().lock(), options))
            }
        };
        let input =
            loaded.map_err(|error| Failure::Input(format!("{name}: {}", with_advice(&error))))?;
        for note in &input.notes {
            tell(format_args!("note: {name}: {note}"));
        }
        Ok(input)
    }

    /// Loads the input and settles k: the flag, else the judge header's, else `usual`.
    pub fn load_with_k(&self, k: Option<usize>, usual: usize) -> Result<(Input, usize), Failure> {
        let input = self.load(k.unwrap_or(usual))?;
        let k = k.or(input.generations).unwrap_or(usual);
        Ok((input, k))
    }

    /// Fails if writing `output` would replace the file that the field comes from.
    pub fn protect_from(&self, output: &Path) -> Result<(), Failure> {
        match self.file() {
            Some(path) => refuse_to_replace(output, &[path]),
            None if self.demo.is_some() || self.soup.is_some() => Ok(()),
            None => refuse_to_replace_stdin(output),
        }
    }

    /// The input's path, unless it is the `-` that stands for stdin.
    fn file(&self) -> Option<&Path> {
        self.input.as_deref().filter(|&path| path != Path::new("-"))
    }

    /// The options that the flags stand for.
    fn options(&self, generations: usize) -> ReadOptions {
        let mut options = veclife_formats::with_advice(ReadOptions::default(), in_flags)
            .generations(generations)
            .max_cells(self.max_cells);
        if let Some(format) = self.from {
            options = options.format(format);
        }
        if let Some(margin) = self.margin {
            options = options.margin(margin);
        }
        if let Some((height, width)) = self.size {
            options = options.size(height, width);
        }
        if let Some((height, width)) = self.fit {
            options = options.fit(height, width);
        }
        options
    }
}

/// Editors and notebooks often leave stdin open and silent, and a lesson must not hang there.
fn stdin_has_data() -> bool {
    if io::stdin().is_terminal() {
        return false;
    }
    let (sender, receiver) = mpsc::channel();
    let listen =
        move || sender.send(io::stdin().lock().fill_buf().is_ok_and(|data| !data.is_empty()));
    if thread::Builder::new().spawn(listen).is_err() {
        return true;
    }
    let has_data = receiver.recv_timeout(Duration::from_secs(2)).unwrap_or(false);
    if !has_data && !stdin_is_a_device() {
        tell("note: nothing came on stdin, so this is the built-in example; `-` waits for input");
    }
    has_data
}

/// With `/dev/null` on stdin, nobody meant to send anything.
fn stdin_is_a_device() -> bool {
    #[cfg(unix)]
    {
        use std::os::{fd::AsFd, unix::fs::FileTypeExt};
        let stdin = io::stdin().as_fd().try_clone_to_owned().map(File::from);
        stdin.and_then(|file| file.metadata()).is_ok_and(|about| about.file_type().is_char_device())
    }
    #[cfg(not(unix))]
    false
}

/// A number too large to parse becomes the largest, so that the limit on cells refuses it.
fn cell_count(digits: &str) -> Result<usize, ParseIntError> {
    match digits.parse::<usize>() {
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Ok(usize::MAX),
        parsed => parsed,
    }
}

/// Parses `HxW`.
pub fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let side = |digits| cell_count(digits).ok().filter(|&side| side > 0);
    text.split_once(['x', 'X', '×'])
        .and_then(|(height, width)| side(height).zip(side(width)))
        .ok_or("expected a height and a width of at least 1, such as 600x800")
}

/// The library's message, and the flag that lifts a limit.
fn with_advice(error: &Error) -> String {
    match error {
        Error::TooLarge { .. } => format!("{error}; --max-cells raises the limit"),
        _ => error.to_string(),
    }
}

/// A reader's advice, in terms of flags.
fn in_flags(remedy: Remedy) -> String {
    match remedy {
        Remedy::NameFormat => "if it is one of these, name its format with --from".into(),
        Remedy::ChooseFormat(one, other) => format!("choose with --from {one} or --from {other}"),
        Remedy::ExactMargin(k) => format!("--margin {k} is exact for {k} generations"),
        Remedy::LargerSize => "give a larger --size".into(),
        Remedy::SizeInsteadOfFit => "leave out --fit, or place the input with --size".into(),
    }
}

/// The library's error as the end of a command. Any I/O in it is with standard output.
pub fn failure(error: Error) -> Failure {
    match error {
        Error::Io(error) => error.into(),
        error => Failure::Input(with_advice(&error)),
    }
}
