//! Finding a Python, and the command that starts our harness in it.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::process::{self, Command};
use std::{env, fs};

use veclife_common::wording::printable;
use veclife_system::execution::Ending;
use veclife_system::failure::shown;
use veclife_system::invocation::own_python;
use veclife_system::process::execute;

use crate::runner::{Scratch, Tools, cache};
use crate::source::Source;

const IN_ENVIRONMENT: &str =
    if cfg!(windows) { r".venv\Scripts\python.exe" } else { ".venv/bin/python" };
const ON_PATH: &[&str] =
    if cfg!(windows) { &["python", "py", "python3"] } else { &["python3", "python"] };

macro_rules! files {
    ($($module:literal)+) => {&[
        ("start.py", include_str!("../../../harness/start.py")),
        $((
            concat!("veclife_harness/", $module, ".py"),
            include_str!(concat!("../../../harness/veclife_harness/", $module, ".py")),
        )),+
    ]};
}
const FILES: &cache::Files = files!(
    "__init__" "arguments" "channel" "conversions" "copying" "costs" "data" "edits" "effects" "functions"
    "jobs" "library" "live" "loader" "meter" "names" "needs" "noise" "outline" "readings" "rewriting"
    "server" "silence" "slips" "statements" "tally" "tracing"
    "turns/__init__" "turns/calls" "turns/doubts" "turns/expressions" "turns/kinds" "turns/loops"
    "turns/memory" "turns/objects" "turns/patterns" "turns/places" "turns/rewriter" "turns/sites"
    "turns/sketch" "turns/slices" "turns/study" "turns/watcher"
);

/// The programs to try, best first: the chosen one alone, or the one that has our wheel. Or else the
/// nearest `.venv` at or above the current folder, and then those on the PATH.
pub fn candidates(chosen: Option<&Path>) -> Vec<PathBuf> {
    if let Some(chosen) = chosen.or(own_python()) {
        return vec![chosen.into()];
    }
    let here = env::current_dir().unwrap_or_default();
    let mut environments = here.ancestors().map(|folder| folder.join(IN_ENVIRONMENT));
    let environment = environments.find(|python| python.exists());
    environment.into_iter().chain(ON_PATH.iter().map(PathBuf::from)).collect()
}

/// A program's path that holds in a student's folder too. A bare name is looked up on the PATH.
pub fn from_anywhere(program: &Path) -> PathBuf {
    let is_path = program.components().count() > 1;
    path::absolute(program).ok().filter(|_| is_path).unwrap_or(program.into())
}

/// The folder that holds the package `veclife_harness`. In the cache, Python compiles it only once.
fn installed(scratch: &Path) -> Result<PathBuf, String> {
    let cached = cache::folder_for(FILES);
    let written = cache::write(FILES, &cached).map(|()| cached);
    written.or_else(|_| cache::write(FILES, scratch).map(|()| scratch.into()))
}

/// Starts the `main` of one of the harness's modules.
pub(super) fn command(python: &Path, module: &str, scratch: &Scratch) -> Result<Command, String> {
    let mut command = Command::new(from_anywhere(python));
    command.args(["-X", "utf8"]).arg(installed(scratch.folder())?.join("start.py")).arg(module);
    // A pool of threads would slow the start, and disturb the timing.
    command.env("OPENBLAS_NUM_THREADS", "1");
    // A set of strings must have one order in all processes. A plot's window would wait for a click.
    command.env("PYTHONHASHSEED", "0").env("MPLBACKEND", "Agg");
    command.env("NUMBA_CACHE_DIR", scratch.folder()).env_remove("PYTHONDONTWRITEBYTECODE");
    Ok(command)
}

/// What a module prints when it gets `input`. It runs none of the user's code.
pub(super) fn run_once(module: &str, input: &str, tools: &Tools) -> Result<String, String> {
    let (scratch, mut search) = (Scratch::new()?, Search::new(tools));
    while let Some(python) = search.next_python() {
        let execution = execute(command(&python, module, &scratch)?, input, tools.loading_limits());
        match execution.ending {
            Ending::Exited => return Ok(execution.stdout),
            Ending::NotStarted(_) => {}
            _ => search.note_failure(&python, &execution.stderr),
        }
    }
    Err(search.failure())
}

/// What another Python program needs to load a user's file as the harness does: the folder to
/// import `veclife_harness` from, a file with the code, and the cells in JSON.
/// They last as long as the `scratch` folder.
pub fn loader_arguments(source: &Source, scratch: &Path) -> Result<[OsString; 3], String> {
    let code = scratch.join(format!("code-{}", process::id()));
    fs::write(&code, &source.bytes).map_err(|error| format!("{}: {error}", shown(&code)))?;
    let cell = |&start: &usize| (start, source.locate(start).0);
    let cells = serde_json::json!(Vec::from_iter(source.cell_starts().iter().map(cell)));
    Ok([installed(scratch)?.into(), code.into(), cells.to_string().into()])
}

/// Goes through the Pythons. The run itself shows whether one will do, which saves a slow start.
pub(super) struct Search {
    candidates: Vec<PathBuf>,
    tried: usize,
    first_complaint: Option<String>,
}

impl Search {
    pub fn new(tools: &Tools) -> Search {
        Search { candidates: candidates(tools.python.as_deref()), tried: 0, first_complaint: None }
    }

    pub fn next_python(&mut self) -> Option<PathBuf> {
        self.tried += 1;
        self.candidates.get(self.tried - 1).cloned()
    }

    pub fn note_failure(&mut self, python: &Path, stderr: &str) {
        self.first_complaint.get_or_insert_with(|| complaint(&shown(python), stderr));
    }

    pub fn failure(self) -> String {
        let tried: Vec<String> = self.candidates.iter().map(|python| shown(python)).collect();
        self.first_complaint.unwrap_or_else(|| {
            format!(
                "cannot start Python (tried {}). Install Python 3.11 or later and numpy, or name \
                 your Python with --python",
                tried.join(", ")
            )
        })
    }
}

fn complaint(python: &str, stderr: &str) -> String {
    if stderr.contains("No module named 'numpy'") {
        format!(
            "{python} has no numpy. Install it with `{python} -m pip install numpy`. If pip \
             refuses, run `{python} -m venv .venv` here, and then `{IN_ENVIRONMENT} -m pip install \
             numpy`. --python names another Python"
        )
    } else {
        let last = printable(stderr.lines().last().unwrap_or("no message"));
        format!(
            "{python} cannot run the checks ({last}). They need Python 3.11 or later, and numpy"
        )
    }
}
