//! How a command fails, and the exit code for each way.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

use crate::Error;
use crate::formats::Remedy;
use crate::wording::printable;

#[derive(Debug)]
pub enum Failure {
    /// Bad input, or a file that cannot be written: exit 1.
    Input(String),
    /// Arguments that make no sense together: exit 2.
    Usage(String),
    /// A check failed, and the report has been printed: exit 1.
    Reported,
    /// Whoever read our output has gone: exit 0, quietly.
    ClosedPipe,
}

impl Failure {
    pub fn in_file(path: &Path, cause: impl Display) -> Failure {
        Failure::Input(format!("{}: {cause}", shown(path)))
    }
}

/// Any I/O error without a file name attached comes from standard output.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        match error.kind() {
            ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::Input(format!("cannot write the output: {error}")),
        }
    }
}

impl From<csv::Error> for Failure {
    fn from(error: csv::Error) -> Failure {
        match error.into_kind() {
            csv::ErrorKind::Io(error) => error.into(),
            other => Failure::Input(format!("cannot write the CSV: {other:?}")),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        match error {
            Error::Io(error) => error.into(),
            error => Failure::Input(with_advice(&error)),
        }
    }
}

/// The library's message, and the flag that lifts a limit.
pub fn with_advice(error: &Error) -> String {
    match error {
        Error::TooLarge { .. } => format!("{error}; --max-cells raises the limit"),
        _ => error.to_string(),
    }
}

/// A reader's advice, in terms of flags.
pub fn in_flags(remedy: Remedy) -> String {
    match remedy {
        Remedy::NameFormat => "if it is one of these, name its format with --from".into(),
        Remedy::ChooseFormat(one, other) => format!("choose with --from {one} or --from {other}"),
        Remedy::ExactMargin(k) => format!("--margin {k} is exact for {k} generations"),
        Remedy::LargerSize => "give a larger --size".into(),
        Remedy::SizeInsteadOfFit => "leave out --fit, or place the input with --size".into(),
    }
}

pub fn exit_code(outcome: Result<(), Failure>) -> ExitCode {
    let (code, message) = match outcome {
        Ok(()) | Err(Failure::ClosedPipe) => return ExitCode::SUCCESS,
        Err(Failure::Reported) => return ExitCode::FAILURE,
        Err(Failure::Input(message)) => (1, message),
        Err(Failure::Usage(message)) => (2, message),
    };
    tell(format_args!("error: {message}"));
    ExitCode::from(code)
}

/// Writes a line to stderr. Unlike `eprintln!`, it does not panic if stderr is closed.
pub fn tell(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// A path, safe to print.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
