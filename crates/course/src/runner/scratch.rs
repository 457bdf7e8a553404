//! The temporary folder of one check, and running a harness that replies into it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use veclife_system::failure::shown;
use veclife_system::interrupt::{Cleanup, temporary_folder};
use veclife_system::process::{Limits, execute};

use crate::check::protocol::{Job, read_replies, write_jobs};
use crate::check::{Session, Stop};

pub const MEMORY_BYTES: u64 = 2 << 30;

/// The limit is on the CPU's clock. Code that only waits is stopped after this many times as long.
const PATIENCE: u32 = 6;

pub struct Scratch {
    folder: PathBuf,
    time_limit: Duration,
    _removal: Cleanup,
}

impl Scratch {
    pub fn new(time_limit: Duration) -> Result<Scratch, String> {
        let (folder, _removal) = temporary_folder()?;
        Ok(Scratch { folder, time_limit, _removal })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) -> Result<(), String> {
        let path = self.folder.join(name);
        fs::write(&path, text).map_err(|error| format!("{}: {error}", shown(&path)))
    }

    pub fn run(&self, harness: Command, jobs: &[Job]) -> Result<Session, Stop> {
        let [replies, results] = ["replies", "results"].map(|name| self.folder.join(name));
        let _ = [&replies, &results].map(fs::remove_file);
        let (jobs, numbers) = write_jobs(jobs);
        self.write("numbers", numbers).map_err(Stop::Trouble)?;
        let limits = Limits {
            time: PATIENCE * self.time_limit,
            cpu_time: Some(self.time_limit),
            memory_bytes: MEMORY_BYTES,
        };
        let execution = execute(harness, &jobs, limits);
        let (text, results) = (fs::read_to_string(replies), fs::read(results).unwrap_or_default());
        let replies = read_replies(text.as_deref().unwrap_or_default(), &results);
        Ok(Session { replies, execution, started: text.is_ok(), observed: true })
    }
}
