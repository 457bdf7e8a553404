//! `veclife check`: judges a program and names its mistake.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use veclife_mistakes::Case;
use veclife_system::arguments::from_one_to;
use veclife_system::execution::Execution;
use veclife_system::failure::{Failure, shown, tell};
use veclife_system::output::{colour, print, write_bytes};
use veclife_system::process::{Limits, execute};

use crate::Life;
use crate::exam::cases;
use crate::exam::{Exam, Trial};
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
    /// A program that reads `H W k` and the rows on stdin, and prints the number alive
    #[arg(trailing_var_arg = true, required_unless_present = "export")]
    command: Vec<OsString>,
}

/// What `check` and `grade` have in common.
#[derive(clap::Args)]
pub(crate) struct ExamArgs {
    /// Wall-clock time allowed for each test
    #[arg(long, value_name = "MS", default_value_t = 5000, value_parser = from_one_to(u32::MAX))]
    time_limit: usize,
    /// Resident memory allowed for each test
    #[arg(long, value_name = "MB", default_value_t = 256, value_parser = from_one_to(u32::MAX))]
    memory_limit: usize,
    /// Any other number gives other random tests
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl ExamArgs {
    pub fn exam(&self, life: Life) -> Exam {
        Exam { life, time_limit: Duration::from_millis(self.time_limit as u64), seed: self.seed }
    }

    pub fn execute(&self, command: Command, case: &Case, time: Duration) -> Execution {
        execute(
            command,
            &case.input(),
            Limits { time, cpu_time: None, memory_bytes: (self.memory_limit as u64) << 20 },
        )
    }
}

pub fn run(args: &Args, life: Life) -> Result<(), Failure> {
    if let Some(folder) = &args.export {
        export(folder, life, args.exam.seed)?;
    }
    if args.command.is_empty() {
        return Ok(());
    }
    let mut execute = |case: &Case, time| {
        let mut command = Command::new(&args.command[0]);
        command.args(&args.command[1..]);
        args.exam.execute(command, case, time)
    };
    // A closed pipe must not turn a failed check into exit 0, so the verdict comes first.
    let mut printing = if args.json { Ok(()) } else { print(report::HEADER) };
    let mut announce = |index: usize, name: &str, trial: &Trial| {
        if !args.json && printing.is_ok() {
            printing = print(&report::row(index, name, trial, colour()));
        }
    };
    let report = args.exam.exam(life).give(&mut execute, &mut announce);
    let ending = if args.json {
        format!("{}\n", report::json(&report))
    } else {
        report::conclusion(&report)
    };
    let printing = printing.and_then(|()| print(&ending));
    if report.diagnosis.is_some() { Err(Failure::Reported) } else { printing }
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
