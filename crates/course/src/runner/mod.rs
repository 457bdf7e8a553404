//! Runs a user's code in Python or in Rust, within limits. It judges nothing.

mod cache;
mod memo;
pub mod python;
pub mod rust;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use veclife_system::execution::Ending;
use veclife_system::failure::shown;
use veclife_system::interrupt::{Cleanup, temporary_folder};
use veclife_system::process::{Clock, Limits};

use crate::protocol::{Batch, Edit, Failed, Problem, Replies};
use rust::assembly::Loop;

const TIME_LIMIT: Duration = Duration::from_secs(10);
/// An edit of an answer may never end.
const TIME_FOR_EDITS: Duration = Duration::from_secs(1);
const MEMORY_BYTES: u64 = 2 << 30;

/// What the user chose. `None` stands for the default.
#[derive(Clone, Default)]
pub struct Tools {
    pub python: Option<PathBuf>,
    pub time_limit: Option<Duration>,
    pub memory_bytes: Option<u64>,
    /// Each seed gives other random inputs.
    pub seed: u64,
    /// Checks that share a folder work out the answers and the costs of the course's code only once.
    pub shared_folder: Option<PathBuf>,
    /// The search for an edit that repairs a wrong answer takes too long for a whole class.
    pub skips_repairs: bool,
}

impl Tools {
    pub fn limits(&self) -> Limits {
        Limits {
            time: self.time_limit.unwrap_or(TIME_LIMIT),
            clock: Clock::Cpu,
            memory_bytes: self.memory_bytes.unwrap_or(MEMORY_BYTES),
        }
    }

    /// A short limit on a call must leave time for the imports.
    fn loading_limits(&self) -> Limits {
        let Limits { time, clock, memory_bytes } = self.limits();
        Limits { time: time.max(TIME_LIMIT), clock, memory_bytes: memory_bytes.max(MEMORY_BYTES) }
    }
}

/// The compiler gets more than the code that it builds, so a higher limit for that raises these too.
pub fn compiling(code: Limits) -> Limits {
    Limits {
        time: 12 * code.time.max(TIME_LIMIT),
        clock: Clock::Cpu,
        memory_bytes: code.memory_bytes.max(MEMORY_BYTES),
    }
}

/// In Python these are all the same.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Build {
    /// With every check switched on.
    Checked,
    Optimised,
    /// For jobs that call only an exercise's traps.
    Traps,
    /// For jobs that call only edits of the answer.
    Edits,
}

/// Runs one answer, and the functions that it is compared with.
pub(crate) trait Runner {
    fn run(&mut self, build: Build, batch: &Batch) -> Result<Replies, NotRun>;

    /// Whether a count can see the answer's work. Ask after a checked run.
    fn can_count(&self) -> bool {
        true
    }

    /// Gets small edits of the answer ready to be called, and says how many there are.
    fn prepare_edits(&mut self) -> Option<usize> {
        None
    }

    fn describe_edit(&mut self, _position: usize) -> Option<Edit> {
        None
    }

    /// The loop of the optimised function that is nearest to being vectorised, if it has one.
    fn compiled_loop(&mut self) -> Result<Option<Loop>, NotRun> {
        Ok(None)
    }
}

/// Why no job could be done.
pub(crate) enum NotRun {
    DoesNotCompile(Vec<Problem>),
    /// The file compiles, but its function cannot be called as it must be.
    WrongSignature(Vec<Problem>),
    CompilerStopped(Ending),
    DoesNotLoad(Failed),
    /// Something that is not the user's code failed.
    Trouble(String),
}

impl From<String> for NotRun {
    fn from(message: String) -> NotRun {
        NotRun::Trouble(message)
    }
}

/// A temporary folder.
pub(crate) struct Scratch {
    folder: PathBuf,
    _removal: Cleanup,
}

impl Scratch {
    fn new() -> Result<Scratch, String> {
        let (folder, _removal) = temporary_folder()?;
        Ok(Scratch { folder, _removal })
    }

    fn folder(&self) -> &Path {
        &self.folder
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<(), String> {
        let path = self.folder.join(name);
        fs::write(&path, contents).map_err(|error| format!("{}: {error}", shown(&path)))
    }
}
