//! The command line: arguments, files, progress and exit codes. Only this code prints.

mod bench;
mod check;
mod explain;
mod failure;
mod full_screen;
mod grade;
mod input;
mod interrupt;
mod learn;
pub mod memory;
mod mistake;
mod output;
mod process;
mod progress;
mod run;
mod stats;
mod watch;
mod why;

use std::env;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::wording::printable;
use failure::Failure;

const EXAMPLES: &str = "\
Examples:
  veclife run test.txt                 solve the judge's problem
  veclife explain                      see the eight slices at work
  veclife learn                        do the exercises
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
    Explain(explain::Args),
    /// Run a classic mistake beside the right answer
    Mistake(mistake::Args),
    /// Do the exercises, in numpy or in Rust
    Learn(learn::Args),
    /// Judge a program of your own, and name its mistake
    Check(check::Args),
    /// Mark a folder of students' programs
    Grade(grade::Args),
    /// Print figures for each generation as CSV
    Stats(stats::Args),
    /// Play a field in the terminal
    Watch(watch::Args),
    /// Time the ladder of methods on this machine
    Bench(bench::Args),
    /// Change one thing in the code, and measure what it does to the speed
    Why(why::Args),
}

/// Runs the command line. This is the binary's whole `main`.
pub fn main() -> ExitCode {
    failure::exit_code(parse().and_then(|cli| match cli.command {
        None if io::stdin().is_terminal() => Ok(Cli::command().print_help()?),
        None => run::run(&run::Args::parse_from(["run"])),
        Some(Command::Run(args)) => run::run(&args),
        Some(Command::Explain(args)) => explain::run(&args),
        Some(Command::Mistake(args)) => mistake::run(&args),
        Some(Command::Learn(args)) => learn::run(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Grade(args)) => grade::run(&args),
        Some(Command::Stats(args)) => stats::run(&args),
        Some(Command::Watch(args)) => watch::run(&args),
        Some(Command::Bench(args)) => bench::run(&args),
        Some(Command::Why(args)) => why::run(&args),
    }))
}

fn parse() -> Result<Cli, Failure> {
    Cli::try_parse().map_err(|error| {
        if !error.use_stderr() {
            // The help or the version, whose `exit` would hide a failure to write it.
            return error
                .print()
                .and_then(|()| io::stdout().flush())
                .map_or_else(Failure::from, |()| std::process::exit(0));
        }
        // clap quotes a bad argument as it is, and a file's name can hold control characters.
        let controls = env::args_os().any(|word| word.to_string_lossy().contains(char::is_control));
        if !controls {
            error.exit();
        }
        let message = error.to_string();
        let lines: Vec<String> =
            message.trim_start_matches("error: ").lines().map(printable).collect();
        Failure::Usage(lines.join("\n"))
    })
}
