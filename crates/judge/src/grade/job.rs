//! One program to mark, and sending it to a worker: this same command, started again.
//!
//! A process of its own knows which children belong to its submission, and if the submission
//! brings it down, the others go on.

use std::env;
use std::io::{self, Read};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use veclife_system::interrupt::Cleanup;

use crate::report::class::Mark;

pub struct Job {
    pub program: PathBuf,
    /// The program may import the files beside this one.
    pub home: Option<PathBuf>,
    pub python: PathBuf,
    /// A folder that all workers share.
    pub scratch: PathBuf,
}

impl Job {
    pub const WORDS: usize = 4;

    pub fn from_words(words: &[PathBuf]) -> Job {
        let [program, home, python, scratch] = std::array::from_fn(|it| words[it].clone());
        Job { program, home: home.is_absolute().then_some(home), python, scratch }
    }

    /// Has a worker mark the program. An error says why there is no mark.
    pub fn send(&self) -> Result<Mark, String> {
        let reply = self.reply().map_err(|error| format!("The judge could not start: {error}"))?;
        serde_json::from_slice(&reply).unwrap_or_else(|_| {
            // Ctrl-C reaches the workers too. Let it end this process before a row blames anyone.
            thread::sleep(Duration::from_millis(300));
            Err("The judge was stopped while it ran this program.".into())
        })
    }

    fn reply(&self) -> io::Result<Vec<u8>> {
        let mut command = Command::new(env::current_exe()?);
        let home = self.home.clone().unwrap_or("none".into());
        command.args(["grade", "--worker"]).args([
            &self.program,
            &home,
            &self.python,
            &self.scratch,
        ]);
        command.args(env::args_os().skip(2)).stdin(Stdio::piped()).stdout(Stdio::piped());
        let (mut stdout, _stop) = Cleanup::guard(|| {
            let mut worker = command.spawn()?;
            let stdout = worker.stdout.take().expect("it is piped");
            // Waiting closes the worker's stdin, which tells it to stop.
            Ok((stdout, move || drop(worker.wait())))
        })?;
        let mut reply = Vec::new();
        stdout.read_to_end(&mut reply)?;
        Ok(reply)
    }
}
