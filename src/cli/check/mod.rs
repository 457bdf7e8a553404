//! `veclife check`: judges a program and names its mistake.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::failure::{Failure, shown, tell};
use super::output::{colour, print, write_file};
use super::process::{Limits, execute};
use super::run::from_one_to;
use crate::lessons::judge::{Trial, cases, judge};
use crate::render::report;

#[derive(clap::Args)]
#[command(after_help = "This is not a sandbox: the program runs with all your rights.")]
pub struct Args {
    /// Wall-clock time allowed for each test
    #[arg(long, value_name = "MS", default_value_t = 5000, value_parser = from_one_to(u32::MAX))]
    time_limit: usize,
    /// Resident memory allowed for each test
    #[arg(long, value_name = "MB", default_value_t = 256, value_parser = from_one_to(u32::MAX))]
    memory_limit: usize,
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

pub fn run(args: &Args) -> Result<(), Failure> {
    if let Some(folder) = &args.export {
        export(folder)?;
    }
    if args.command.is_empty() {
        return Ok(());
    }
    let time_limit = Duration::from_millis(args.time_limit as u64);
    let mut run_on = |input: &str, time| {
        let mut command = Command::new(&args.command[0]);
        command.args(&args.command[1..]);
        execute(command, input, Limits { time, memory_bytes: (args.memory_limit as u64) << 20 })
    };
    // A closed pipe must not turn a failed check into exit 0, so the verdict comes first.
    let mut printing = if args.json { Ok(()) } else { print(report::HEADER) };
    let mut announce = |index: usize, name: &str, trial: &Trial| {
        if !args.json && printing.is_ok() {
            printing = print(&report::row(index, name, trial, colour()));
        }
    };
    let report = judge(&mut run_on, time_limit, &mut announce);
    let ending = if args.json { report::json(&report) } else { report::conclusion(&report) };
    let printing = printing.and_then(|()| print(&ending));
    if report.diagnosis.is_some() { Err(Failure::Reported) } else { printing }
}

fn export(folder: &Path) -> Result<(), Failure> {
    fs::create_dir_all(folder).map_err(|error| Failure::in_file(folder, error))?;
    let tests = cases::tests();
    for (number, (name, case)) in (1..).zip(&tests) {
        for (extension, text) in [("in", case.input()), ("out", format!("{}\n", case.answer()))] {
            let path = folder.join(format!("{number:02}-{name}.{extension}"));
            write_file(&path, |out| Ok(out.write_all(text.as_bytes())?))?;
        }
    }
    tell(format_args!(
        "Wrote {} tests (.in) and their answers (.out) to {}",
        tests.len(),
        shown(folder)
    ));
    Ok(())
}
