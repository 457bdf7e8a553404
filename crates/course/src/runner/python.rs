//! Finding a Python that has numpy, and running a student's function in it.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use veclife_common::wording::printable;
use veclife_system::execution::Ending;
use veclife_system::failure::shown;

use super::scratch::Scratch;
use crate::Language;
use crate::check::assembly::Loop;
use crate::check::protocol::{Job, Who};
use crate::check::{Runner, Session, Stop};
use crate::exercise::Exercise;

const IN_ENVIRONMENT: &str =
    if cfg!(windows) { r".venv\Scripts\python.exe" } else { ".venv/bin/python" };
const ON_PATH: &[&str] =
    if cfg!(windows) { &["python", "py", "python3"] } else { &["python3", "python"] };

const HARNESS: [(&str, &str); 4] = [
    ("harness.py", include_str!("../../harness/harness.py")),
    ("veclife_meter.py", include_str!("../../harness/veclife_meter.py")),
    ("veclife_samples.py", include_str!("../../harness/veclife_samples.py")),
    ("veclife_values.py", include_str!("../../harness/veclife_values.py")),
];

/// The programs to try, best first: the chosen one alone, or else the nearest `.venv` at or above
/// the current folder, and then those on the PATH.
pub fn candidates(chosen: Option<&Path>) -> Vec<PathBuf> {
    if let Some(chosen) = chosen {
        return vec![chosen.into()];
    }
    let here = env::current_dir().unwrap_or_default();
    let environment = here.ancestors().map(|it| it.join(IN_ENVIRONMENT)).find(|it| it.exists());
    environment.into_iter().chain(ON_PATH.iter().map(PathBuf::from)).collect()
}

pub(super) struct Python<'a> {
    exercise: &'a Exercise,
    /// Where the file is, if it may import its neighbours.
    home: Option<PathBuf>,
    candidates: Vec<PathBuf>,
    scratch: Scratch,
}

impl<'a> Python<'a> {
    pub fn new(
        exercise: &'a Exercise,
        source: &[u8],
        home: Option<PathBuf>,
        chosen: Option<&Path>,
        scratch: Scratch,
    ) -> Result<Python<'a>, String> {
        scratch.write("answer.py", source)?;
        for who in [vec![Who::Loop, Who::Solution], Who::traps(exercise, Language::Numpy)].concat()
        {
            let code = who.source(exercise, Language::Numpy).unwrap_or_default();
            scratch.write(&format!("{}.py", who.name()), code)?;
        }
        HARNESS.iter().try_for_each(|(name, text)| scratch.write(name, text))?;
        Ok(Python { exercise, home, candidates: candidates(chosen), scratch })
    }

    fn command(&self, python: &Path) -> Command {
        let mut command = Command::new(python);
        command.args(["-B", "-X", "utf8"]).arg(self.scratch.folder().join("harness.py"));
        let Exercise { samples, warnings_fail, .. } = self.exercise;
        let form = if samples.is_some() { self.exercise.arguments() } else { "" };
        command.args([self.exercise.function(), form]).arg(self.home.clone().unwrap_or_default());
        command.arg(if *warnings_fail { "strict" } else { "lenient" });
        // A pool of threads would slow the start, and disturb the timing.
        command.env("OPENBLAS_NUM_THREADS", "1");
        command.env_remove("PYTHONSAFEPATH");
        command
    }
}

impl Runner for Python<'_> {
    /// The run itself shows whether a Python will do, which saves a slow start.
    fn run_checked(&mut self, jobs: &[Job]) -> Result<Session, Stop> {
        let mut complaints = Vec::new();
        for python in self.candidates.clone() {
            let session = self.scratch.run(self.command(&python), jobs)?;
            if session.started || session.execution.ending == Ending::OutOfTime {
                self.candidates = vec![python];
                return Ok(session);
            }
            if !matches!(session.execution.ending, Ending::NotStarted(_)) {
                complaints.push(complaint(&shown(&python), &session.execution.stderr));
            }
        }
        let tried: Vec<String> = self.candidates.iter().map(|python| shown(python)).collect();
        Err(Stop::Trouble(complaints.into_iter().next().unwrap_or_else(|| {
            format!(
                "cannot start Python (tried {}). Install Python 3.11 or later and numpy, or name \
                 your Python with --python",
                tried.join(", ")
            )
        })))
    }

    fn run_optimised(&mut self, jobs: &[Job]) -> Result<Session, Stop> {
        self.run_checked(jobs)
    }

    fn run_traps(&mut self, jobs: &[Job]) -> Result<Session, Stop> {
        self.run_checked(jobs)
    }

    fn compiled_loop(&mut self) -> Result<Option<Loop>, Stop> {
        Ok(None)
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
