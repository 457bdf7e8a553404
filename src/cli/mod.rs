//! The command line: which command runs, and the arguments that several share.

pub mod engine;
pub mod input;
pub mod memory;
pub mod progress;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::LazyLock;

use clap::{CommandFactory, Parser, Subcommand};
use veclife_common::named::Named;
use veclife_common::wording::printable;
use veclife_course::Course;
use veclife_course::command::{author, compare, learn};
use veclife_judge::{Life, check, grade};
use veclife_system::failure::{self, Failure};
use veclife_system::invocation;

use crate::Field;
use crate::demos::Demo;
use crate::tools::{bench, explain, mistake, run, stats, watch};
use crate::why;

/// The folder `exercises`, which build.rs has put into the program.
static COURSE: LazyLock<Course> = LazyLock::new(|| {
    const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/course_files.rs"));
    let file =
        |path: &Path| Ok(FILES.iter().find(|it| Path::new(it.0) == path).map(|it| it.1.into()));
    Course::load(Path::new(""), &file, &Default::default())
        .unwrap_or_else(|error| panic!("exercises/{error}"))
});

/// The judge's right answers come from the eight slices.
const LIFE: Life = Life {
    evolve: |case| {
        let mut field = Field::new(case.field.view()).expect("a case holds 0 and 1");
        field.evolve(case.k);
        field.cells().to_owned()
    },
    demo: |name| Demo::parse(name).expect("it is a demo").field().cells().to_owned(),
};

const EXAMPLES: &str = "\
Examples:
  veclife run test.txt                 solve the judge's problem
  veclife explain                      see the eight slices at work
  veclife learn                        do the exercises
  veclife compare slow.py fast.py      check and time your own numpy or Rust
  veclife mistake roll                 see what np.roll does at the edge
  veclife run photo.jpg -o life.gif    animate a photograph
  veclife check -- python mine.py      judge your own program";

/// Conway's Game of Life as a lesson in vectorisation: eight slices of a padded array, added up.
#[derive(Parser)]
#[command(name = "veclife", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Evolve a field and print the number of live cells
    Run(run::Args),
    /// Show one generation, array by array
    Explain(explain::command::Args),
    /// Run a classic mistake beside the right answer
    Mistake(mistake::command::Args),
    /// Do the exercises, in numpy or in Rust
    Learn(learn::Args),
    /// Check and time numpy or Rust versions of a loop of your own
    Compare(compare::Args),
    /// Write a course of your own
    Course(author::Args),
    /// Judge a program of your own, and name its mistake
    Check(check::Args),
    /// Mark a folder of students' programs
    Grade(grade::Args),
    /// Print figures for each generation as CSV
    Stats(stats::command::Args),
    /// Play a field in the terminal
    Watch(watch::Args),
    /// Time the ladder of methods on this machine
    Bench(bench::command::Args),
    /// Change one thing in the code, and measure what it does to the speed
    Why(why::command::Args),
}

/// Runs the command line. This is the binary's whole `main`.
pub fn main() -> ExitCode {
    ExitCode::from(exit_code())
}

/// Runs the command line inside this Python, which it then also uses for checks.
pub fn main_in_python(python: PathBuf, arguments: Vec<OsString>) -> u8 {
    invocation::note_python(python, arguments);
    exit_code()
}

fn exit_code() -> u8 {
    veclife_system::interrupt::survive_the_limit_on_file_size();
    failure::exit_code(parse().and_then(|cli| match cli.command {
        None if io::stdin().is_terminal() => Ok(Cli::command().print_help()?),
        None => run::run(&run::Args::parse_from(["run"])),
        Some(Command::Run(args)) => run::run(&args),
        Some(Command::Explain(args)) => explain::command::run(&args),
        Some(Command::Mistake(args)) => mistake::command::run(&args),
        Some(Command::Learn(args)) => learn::run(&args, &COURSE),
        Some(Command::Compare(args)) => compare::run(&args),
        Some(Command::Course(args)) => author::run(&args),
        Some(Command::Check(args)) => check::run(&args, LIFE),
        Some(Command::Grade(args)) => grade::run(&args, LIFE, &COURSE),
        Some(Command::Stats(args)) => stats::command::run(&args),
        Some(Command::Watch(args)) => watch::run(&args),
        Some(Command::Bench(args)) => bench::command::run(&args),
        Some(Command::Why(args)) => why::command::run(&args),
    }))
}

fn parse() -> Result<Cli, Failure> {
    let arguments = invocation::arguments();
    Cli::try_parse_from(["veclife".into()].iter().chain(&arguments)).map_err(|error| {
        if !error.use_stderr() {
            // The help or the version, whose `exit` would hide a failure to write it.
            return error
                .print()
                .and_then(|()| io::stdout().flush())
                .map_or_else(Failure::from, |()| std::process::exit(0));
        }
        // clap quotes a bad argument as it is, and a file's name can hold control characters.
        let controls =
            arguments.iter().any(|word| word.to_string_lossy().contains(char::is_control));
        if !controls {
            error.exit();
        }
        let message = error.to_string();
        let lines: Vec<String> =
            message.trim_start_matches("error: ").lines().map(printable).collect();
        Failure::Usage(lines.join("\n"))
    })
}
