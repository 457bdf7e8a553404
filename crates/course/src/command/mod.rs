//! The commands, and the arguments that they share.

pub mod author;
pub mod compare;
mod folder;
mod hand_out;
pub mod learn;
mod terminal;

use std::path::{Path, PathBuf};
use std::time::Duration;

use veclife_system::arguments::from_one_to;
use veclife_system::failure::Failure;

use crate::Course;
use crate::runner::Tools;

#[derive(clap::Args)]
struct ToolArgs {
    /// A Python that has numpy [default: the nearest .venv, or else the one on the PATH]
    #[arg(long, global = true, value_name = "PATH")]
    python: Option<PathBuf>,
    /// CPU time allowed for each run of your code [default: 10000]
    #[arg(long, global = true, value_name = "MS", value_parser = from_one_to(u32::MAX))]
    time_limit: Option<usize>,
}

impl ToolArgs {
    fn tools(&self) -> Tools {
        let time_limit = self.time_limit.map(|limit| Duration::from_millis(limit as u64));
        Tools { python: self.python.clone(), time_limit, ..Tools::default() }
    }
}

/// The course at `path`, or else `ours`. It lasts as long as the program.
pub fn chosen(
    path: Option<&Path>,
    ours: &'static Course,
    tools: &Tools,
) -> Result<&'static Course, Failure> {
    path.map_or(Ok(ours), |path| Ok(Box::leak(Course::read(path, tools)?.into())))
}
