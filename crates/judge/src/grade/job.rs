//! One program to mark, and sending it to a worker: this same command, started again.
//!
//! Each student has a worker. A process of its own knows which children belong to that student,
//! and if their program brings it down, the others go on.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{ChildStdin, ChildStdout, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use veclife_system::interrupt::{Cleanup, locked};
use veclife_system::invocation;

use super::private_copy::{Item, TEMPORARY_VARIABLES, temporary_files};
use crate::report::class::Mark;

/// It goes to the worker as one line of JSON, and the reply comes back as one.
#[derive(Serialize, Deserialize)]
pub struct Job {
    /// The name of the task.
    pub task: String,
    /// What goes into the private copy.
    pub items: Vec<Item>,
    /// What is run, relative to the top of that copy.
    pub program: OsString,
    /// What the student calls it.
    pub label: String,
    pub python: OsString,
    /// A folder that all workers share.
    pub scratch: OsString,
    /// The student's own folder, in which the copy is made.
    pub surroundings: OsString,
}

/// A student's worker. It is started for the first job, and again if a job has ended it.
#[derive(Default)]
pub struct Worker(Option<Running>);

struct Running {
    /// It is taken to tell the worker to stop.
    stdin: Arc<Mutex<Option<ChildStdin>>>,
    stdout: BufReader<ChildStdout>,
    _stop: Cleanup,
}

impl Worker {
    /// An error says why there is no mark.
    pub fn mark(&mut self, job: &Job) -> Result<Mark, String> {
        let mut running = match self.0.take() {
            Some(running) => running,
            None => Running::start(job)
                .map_err(|error| format!("The judge could not start: {error}"))?,
        };
        let Ok(reply) = running.ask(job) else {
            // Ctrl-C reaches the workers too. Let it end this process before a row blames anyone.
            thread::sleep(Duration::from_millis(300));
            return Err("The judge was stopped while it ran this program.".into());
        };
        self.0 = Some(running);
        reply
    }
}

impl Running {
    fn start(job: &Job) -> io::Result<Running> {
        let mut command = invocation::restart()?;
        command
            .args(["grade", "--worker"])
            .arg(&job.scratch)
            .args(invocation::arguments().into_iter().skip(1));
        command.envs(
            TEMPORARY_VARIABLES.map(|name| (name, temporary_files(job.surroundings.as_ref()))),
        );
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let ((stdin, stdout), _stop) = Cleanup::guard(|| {
            let mut worker = command.spawn()?;
            let stdin = Arc::new(Mutex::new(worker.stdin.take()));
            let stdout = BufReader::new(worker.stdout.take().expect("it is piped"));
            let pipes = (Arc::clone(&stdin), stdout);
            let stop = move || {
                drop(locked(&stdin).take());
                let _ = worker.wait();
            };
            Ok((pipes, stop))
        })?;
        Ok(Running { stdin, stdout, _stop })
    }

    fn ask(&mut self, job: &Job) -> io::Result<Result<Mark, String>> {
        let line = serde_json::to_string(job)? + "\n";
        locked(&self.stdin)
            .as_mut()
            .ok_or(io::ErrorKind::BrokenPipe)?
            .write_all(line.as_bytes())?;
        let mut reply = String::new();
        self.stdout.read_line(&mut reply)?;
        Ok(serde_json::from_str(&reply)?)
    }
}
