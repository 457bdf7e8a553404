//! What runs a submission: Python, rustc, or the teacher's own command.

use std::env;
use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::str::FromStr;

use veclife_course::runner::{self, cargo, python};
use veclife_course::{Exercise, Language};
use veclife_system::execution::{Ending, Execution};
use veclife_system::failure::{Failure, shown, tell};
use veclife_system::process::{Limits, execute, keep_exit_statuses};

use super::Args;
use super::submission::Submission;

/// Makes sure that the tools are there, so that no student loses marks for a missing one.
/// Gives the Python to use.
pub fn prepare(
    args: &Args,
    exercise: Option<&Exercise>,
    submissions: &[Submission],
) -> Result<PathBuf, Failure> {
    keep_exit_statuses();
    let programs = submissions.iter().flat_map(|submission| &submission.programs).flatten();
    let is_used =
        |language| programs.clone().any(|it| Language::of_file(&it.path) == Some(language));
    let own_loop = exercise.filter(|exercise| exercise.program.is_some());
    let python = if is_used(Language::Numpy) || own_loop.is_some() {
        find_python(args)?
    } else {
        "python".into()
    };
    if let Some(exercise) = own_loop {
        runner::with_inputs(exercise, &args.exam.tools(&python), Default::default())?;
    }
    if is_used(Language::Rust) {
        if cargo::is_cold() && io::stderr().is_terminal() {
            tell("Building ndarray. This happens only once.");
        }
        cargo::libraries().map_err(Failure::Input)?;
    }
    Ok(python)
}

fn find_python(args: &Args) -> Result<PathBuf, Failure> {
    let candidates = python::candidates(args.python.as_deref());
    let first_to_run = |code: &str| {
        candidates.iter().find(|python| {
            // The current folder may hold a submission called numpy.py.
            let mut command = python_command(python, None);
            let done = command.args(["-c", code]).stdin(Stdio::null()).output();
            done.is_ok_and(|done| done.status.success())
        })
    };
    if let Some(python) = first_to_run("import numpy") {
        return Ok(python.clone());
    }
    let advice = "--python names the Python to use";
    let Some(python) = first_to_run("") else {
        let tried: Vec<String> = candidates.iter().map(|python| shown(python)).collect();
        return Err(Failure::Input(format!("cannot start {}; {advice}", tried.join(" or "))));
    };
    let problem = format!("{} has no numpy", shown(python));
    if args.tests() == 1 {
        return Err(Failure::Input(format!("{problem}; {advice}")));
    }
    tell(format_args!("note: {problem}, so programs that import it will fail; {advice}"));
    Ok(python.clone())
}

/// A script can import only the files beside `home`. Those beside itself may be other students'.
pub fn python_command(python: &Path, home: Option<&Path>) -> Command {
    let mut command = Command::new(python);
    // A plot's window would wait for a click.
    command.env("PYTHONDONTWRITEBYTECODE", "1").env("PYTHONSAFEPATH", "1").env("MPLBACKEND", "Agg");
    let inherited = env::var_os("PYTHONPATH").unwrap_or_default();
    let folders = home
        .and_then(Path::parent)
        .map(PathBuf::from)
        .into_iter()
        .chain(env::split_paths(&inherited));
    match env::join_paths(folders.filter(|it| !it.as_os_str().is_empty())) {
        Ok(folders) => command.env("PYTHONPATH", folders),
        // The folder's name has the character that separates folders.
        Err(_) => command.env_remove("PYTHONSAFEPATH"),
    };
    command
}

/// Builds an optimised program with ndarray at hand. An error is what the compiler said.
pub fn build(
    source: &Path,
    program: &Path,
    limits: Limits,
) -> Result<Result<(), Execution>, String> {
    let libraries = cargo::libraries()?;
    let in_edition = |edition: &str| {
        let usual = libraries.rustc();
        let mut rustc = Command::new(usual.get_program());
        rustc.args(usual.get_args().filter(|arg| !arg.to_string_lossy().starts_with("--edition")));
        rustc.args(["--edition", edition, "-Copt-level=3", "--crate-name=submission", "-o"]);
        rustc.args([program, source]);
        execute(rustc, "", runner::compiling(limits))
    };
    let newest = in_edition("2024");
    // `gen` is a natural name in Life, and became a keyword in 2024.
    let is_built = match newest.ending {
        Ending::Crashed(_) => in_edition("2021").ending == Ending::Exited,
        _ => newest.ending == Ending::Exited,
    };
    Ok(if is_built { Ok(()) } else { Err(newest) })
}

/// The words of `--run`. Quotes keep spaces in a word, and nothing else is special.
#[derive(Clone)]
pub struct Template(Vec<String>);

impl FromStr for Template {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Template, &'static str> {
        let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
        for character in text.chars() {
            match (quote, character) {
                (None, '"' | '\'') => {
                    quote = Some(character);
                    word.get_or_insert_default();
                }
                (Some(open), _) if character == open => quote = None,
                (None, _) if character.is_whitespace() => words.extend(word.take()),
                _ => word.get_or_insert_default().push(character),
            }
        }
        words.extend(word);
        match quote {
            Some(_) => Err("a quote is not closed"),
            None if !text.contains("{}") => Err("expected {} where the submission's path goes"),
            None => Ok(Template(words)),
        }
    }
}

impl Template {
    pub fn command(&self, submission: &Path) -> Command {
        let mut words = self.0.iter().map(|word| {
            let pieces: Vec<OsString> = word.split("{}").map(OsString::from).collect();
            pieces.join(submission.as_os_str())
        });
        let mut command = Command::new(words.next().expect("one word holds {}"));
        command.args(words);
        command
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_stays_one_word_and_a_backslash_stays_a_backslash() {
        let template: Template = r#""C:\My Tools\go" run '' --file={}"#.parse().unwrap();
        let command = template.command(Path::new("a b; c"));
        assert_eq!(command.get_program(), r"C:\My Tools\go");
        assert_eq!(command.get_args().collect::<Vec<_>>(), ["run", "", "--file=a b; c"]);
        assert!("go run".parse::<Template>().is_err() && "go '{}".parse::<Template>().is_err());
    }
}
