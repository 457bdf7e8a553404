//! The temporary folder of one check, and running a harness that replies into it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use veclife_system::failure::shown;
use veclife_system::interrupt::{Cleanup, temporary_folder};
use veclife_system::process::{Limits, execute};

use crate::check::protocol::{Job, read_replies, write_jobs};
use crate::check::{Session, Stop};

pub struct Scratch {
    folder: PathBuf,
    pub limits: Limits,
    _removal: Cleanup,
}

impl Scratch {
    pub fn new(limits: Limits) -> Result<Scratch, String> {
        let (folder, _removal) = temporary_folder()?;
        Ok(Scratch { folder, limits, _removal })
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
        let execution = execute(harness, &jobs, self.limits);
        let (text, results) = (fs::read_to_string(replies), fs::read(results).unwrap_or_default());
        let replies = read_replies(text.as_deref().unwrap_or_default(), &results);
        Ok(Session { replies, execution, started: text.is_ok(), observed: true })
    }
}
