//! How a command fails, and the exit code for each way.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use veclife_common::wording::printable;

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

impl From<String> for Failure {
    fn from(message: String) -> Failure {
        Failure::Input(message)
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

pub fn exit_code(outcome: Result<(), Failure>) -> u8 {
    let (code, message) = match outcome {
        Ok(()) | Err(Failure::ClosedPipe) => return 0,
        Err(Failure::Reported) => return 1,
        Err(Failure::Input(message)) => (1, message),
        Err(Failure::Usage(message)) => (2, message),
    };
    tell(format_args!("error: {message}"));
    code
}

/// Writes a line to stderr. Unlike `eprintln!`, it does not panic if stderr is closed.
pub fn tell(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// A path, safe to print.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
