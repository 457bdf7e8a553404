//! What runs a submission: Python, rustc, or the teacher's own command.

use std::env;
use std::io::{self, IsTerminal};
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};

use veclife_course::runner::python::harness::{candidates, from_anywhere};
use veclife_course::runner::{self, rust::cargo};
use veclife_course::{Language, try_out};
use veclife_system::execution::{Ending, Execution};
use veclife_system::failure::{Failure, shown, tell};
use veclife_system::process::{Limits, execute, keep_exit_statuses};

use super::Args;
use super::choice::Choice;
use super::submission::Submission;
use super::task::Task;

/// Makes sure that the tools are there, so that no student loses marks for a missing one.
/// Gives the Python to use.
pub fn prepare(
    args: &Args,
    tasks: &[Task],
    submissions: &[Submission],
    scratch: &Path,
) -> Result<PathBuf, Failure> {
    keep_exit_statuses();
    let choices = submissions.iter().flat_map(|submission| &submission.choices);
    let programs = choices.flat_map(Choice::programs);
    let is_used =
        |language| programs.clone().any(|file| Language::of_file(&file.path) == Some(language));
    let exercises = tasks.iter().filter_map(|task| task.exercise());
    let own_loops =
        Vec::from_iter(exercises.clone().filter(|exercise| exercise.always_needs_python()));
    let python = if is_used(Language::Numpy) || !own_loops.is_empty() {
        find_python(args, exercises.count() > 0)?
    } else {
        "python".into()
    };
    for exercise in own_loops {
        try_out(exercise, &args.tools(Some(&python), scratch))?;
    }
    if is_used(Language::Rust) {
        if cargo::is_cold() && io::stderr().is_terminal() {
            tell("Building ndarray. This happens only once.");
        }
        cargo::libraries().map_err(Failure::Input)?;
    }
    Ok(python)
}

fn find_python(args: &Args, needs_numpy: bool) -> Result<PathBuf, Failure> {
    let candidates = candidates(args.python.as_deref());
    let first_to_run = |code: &str| {
        candidates.iter().find(|python| {
            // The current folder may hold a submission called numpy.py.
            let mut command = python_command(python, None);
            let done = command.args(["-c", code]).stdin(Stdio::null()).output();
            done.is_ok_and(|done| done.status.success())
        })
    };
    if let Some(python) = first_to_run("import numpy") {
        return Ok(from_anywhere(python));
    }
    let advice = "--python names the Python to use";
    let Some(python) = first_to_run("") else {
        let tried: Vec<String> = candidates.iter().map(|python| shown(python)).collect();
        return Err(Failure::Input(format!("cannot start {}; {advice}", tried.join(" or "))));
    };
    let problem = format!("{} has no numpy", shown(python));
    if needs_numpy {
        return Err(Failure::Input(format!("{problem}; {advice}")));
    }
    tell(format_args!("note: {problem}, so programs that import it will fail; {advice}"));
    Ok(from_anywhere(python))
}

/// A script can import only the files beside `home`.
pub fn python_command(python: &Path, home: Option<&Path>) -> Command {
    let mut command = Command::new(python);
    // A plot's window would wait for a click.
    command.env("PYTHONDONTWRITEBYTECODE", "1").env("PYTHONSAFEPATH", "1").env("MPLBACKEND", "Agg");
    let inherited = env::var_os("PYTHONPATH").unwrap_or_default();
    let folders = home
        .and_then(Path::parent)
        .map(PathBuf::from)
        .into_iter()
        .chain(env::split_paths(&inherited).filter_map(|folder| path::absolute(folder).ok()));
    match env::join_paths(folders) {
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
