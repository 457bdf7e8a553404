//! The `veclife` command, run as a user runs it.

mod check;
mod docs;
mod learn;
mod lessons;
mod promises;
mod run;
mod stats;
mod why;

use assert_cmd::Command;

/// The command with these words as arguments, and nothing on stdin.
fn veclife(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_veclife"));
    command.args(arguments.split_whitespace()).write_stdin("");
    command
}

/// What a command that must succeed prints.
#[track_caller]
fn output(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

/// The message of a command that must fail with this code and print nothing on stdout.
#[track_caller]
fn failure(command: &mut Command, code: i32) -> String {
    String::from_utf8(command.assert().code(code).stdout("").get_output().stderr.clone()).unwrap()
}
