//! How this program was started: as the binary, or inside a Python that has the wheel.

use std::env;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

struct InPython {
    python: PathBuf,
    arguments: Vec<OsString>,
}

static IN_PYTHON: OnceLock<InPython> = OnceLock::new();

/// The wheel calls this first. Only the first call counts.
pub fn note_python(python: PathBuf, arguments: Vec<OsString>) {
    IN_PYTHON.get_or_init(|| InPython { python, arguments });
}

/// The Python that we were installed in, if we were.
pub fn own_python() -> Option<&'static Path> {
    IN_PYTHON.get().map(|wheel| &*wheel.python)
}

/// The words after `veclife`.
pub fn arguments() -> Vec<OsString> {
    IN_PYTHON
        .get()
        .map_or_else(|| env::args_os().skip(1).collect(), |wheel| wheel.arguments.clone())
}

/// Starts this same program again, with no arguments yet.
pub fn restart() -> io::Result<Command> {
    let Some(python) = own_python() else { return Ok(Command::new(env::current_exe()?)) };
    let mut command = Command::new(python);
    // With -P, a student's numpy.py in the current folder is not imported.
    command.args(["-P", "-m", "veclife"]);
    Ok(command)
}
