//! `veclife check`: judges a program and names its mistake.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use veclife_common::text::paragraph;
use veclife_course::runner::Tools;
use veclife_mistakes::Case;
use veclife_system::arguments::from_one_to;
use veclife_system::failure::{Failure, shown, tell};
use veclife_system::interrupt::temporary_folder;
use veclife_system::output::{colour, print, write_bytes};
use veclife_system::process::{Clock, Limits, execute};

use crate::Life;
use crate::exam::cases;
use crate::exam::{Exam, Trial, USUAL_TIME_LIMIT};
use crate::function::Function;
use crate::report;

#[derive(clap::Args)]
#[command(after_help = "This is not a sandbox: the program runs with all your rights.")]
pub struct Args {
    #[command(flatten)]
    exam: ExamArgs,
    /// Print one JSON object instead of the table
    #[arg(long, requires = "command")]
    json: bool,
    /// Write the ten tests and their answers into this folder
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,
    /// A program that reads `H W k` and the rows on stdin, and prints the number alive. A Python
    /// file may instead define a function that does one generation
    #[arg(trailing_var_arg = true, required_unless_present = "export")]
    command: Vec<OsString>,
}

/// What `check` and `grade` have in common.
#[derive(clap::Args)]
pub(crate) struct ExamArgs {
    /// Time allowed for each test [default: 5000, or 10000 for an exercise]
    #[arg(long, value_name = "MS", value_parser = from_one_to(u32::MAX))]
    time_limit: Option<usize>,
    /// Resident memory allowed for each test [default: 256, or 2048 for an exercise]
    #[arg(long, value_name = "MB", value_parser = from_one_to(u32::MAX))]
    memory_limit: Option<usize>,
    /// Any other number gives other random inputs
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
}

impl ExamArgs {
    /// For the check of an exercise.
    pub fn tools(&self) -> Tools {
        Tools {
            time_limit: self.time_limit.map(|limit| Duration::from_millis(limit as u64)),
            memory_bytes: self.memory_limit.map(|limit| (limit as u64) << 20),
            seed: self.seed,
            ..Tools::default()
        }
    }

    /// For the tests of Life.
    pub fn limits(&self, clock: Clock) -> Limits {
        let Tools { time_limit, memory_bytes, .. } = self.tools();
        Limits {
            time: time_limit.unwrap_or(USUAL_TIME_LIMIT),
            clock,
            memory_bytes: memory_bytes.unwrap_or(256 << 20),
        }
    }

    pub fn exam(&self, life: Life) -> Exam {
        Exam { life, time_limit: self.limits(Clock::Wall).time, seed: self.seed }
    }
}

pub fn run(args: &Args, life: Life) -> Result<(), Failure> {
    if let Some(folder) = &args.export {
        export(folder, life, args.exam.seed)?;
    }
    if args.command.is_empty() {
        return Ok(());
    }
    let (limits, words) = (args.exam.limits(Clock::Wall), &args.command);
    let command = |words: &[OsString]| {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        command
    };
    let (interpreter, file) = (&words[..words.len() - 1], words[words.len() - 1].as_ref());
    let python = || command(interpreter);
    let (scratch, _removal) = temporary_folder()?;
    let function = is_python(interpreter)
        .then(|| Function::find(&python, file, limits, &scratch))
        .transpose()?
        .flatten();
    let mut execute = |case: &Case, time| {
        let command = function.as_ref().map_or_else(|| command(words), Function::command);
        execute(command, &case.input(), Limits { time, ..limits })
    };
    let note = function.as_ref().and_then(Function::note);
    let header =
        note.as_deref().map_or(String::new(), |note| paragraph(note) + "\n") + report::HEADER;
    // A closed pipe must not turn a failed check into exit 0, so the verdict comes first.
    let mut printing = if args.json { Ok(()) } else { print(&header) };
    let mut announce = |index: usize, name: &str, trial: &Trial| {
        if !args.json && printing.is_ok() {
            printing = print(&report::row(index, name, trial, colour()));
        }
    };
    let report = args.exam.exam(life).give(&mut execute, &mut announce);
    let ending = if args.json {
        let mut object = report::json(&report);
        let notes = Vec::from_iter(note.into_iter().chain(report::limits_met(&report, limits)));
        object["note"] = notes.join(" ").into();
        format!("{object}\n")
    } else {
        report::conclusion(&report)
    };
    let printing = printing.and_then(|()| print(&ending));
    if report.diagnosis.is_some() { Err(Failure::Reported) } else { printing }
}

/// Whether these words start Python, with no script of their own.
fn is_python(words: &[OsString]) -> bool {
    let [program, flags @ ..] = words else { return false };
    let name = Path::new(program).file_name().unwrap_or_default().to_string_lossy();
    name.starts_with("py") && flags.iter().all(|it| it.to_string_lossy().starts_with('-'))
}

fn export(folder: &Path, life: Life, seed: u64) -> Result<(), Failure> {
    fs::create_dir_all(folder).map_err(|error| Failure::in_file(folder, error))?;
    let tests = cases::tests(life, seed);
    for (number, (name, case)) in (1..).zip(&tests) {
        for (extension, text) in [("in", case.input()), ("out", format!("{}\n", life.answer(case)))]
        {
            let path = folder.join(format!("{number:02}-{name}.{extension}"));
            write_bytes(&path, text)?;
        }
    }
    tell(format_args!(
        "Wrote {} tests (.in) and their answers (.out) to {}",
        tests.len(),
        shown(folder)
    ));
    Ok(())
}
