//! A worker is this same command, started again to mark one program.
//!
//! A process of its own knows which children belong to its submission, and if the submission
//! brings it down, the others go on.

use std::env;
use std::io::{self, Read};
use std::path::PathBuf;
use std::process::{self, Command, Stdio};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use super::Args;
use super::mark::mark;
use crate::cli::failure::Failure;
use crate::cli::interrupt::{Cleanup, tidy_up_if_possible};
use crate::cli::output::print;
use crate::render::report::class::Mark;

pub struct Job {
    pub program: PathBuf,
    pub python: PathBuf,
    /// A folder that all workers share.
    pub scratch: PathBuf,
}

impl Job {
    pub const WORDS: usize = 3;

    pub fn from_words(words: &[PathBuf]) -> Job {
        Job { program: words[0].clone(), python: words[1].clone(), scratch: words[2].clone() }
    }

    /// Has a worker mark the program. An error says why there is no mark.
    pub fn send(&self) -> Result<Mark, String> {
        let reply = self.reply().map_err(|error| format!("The judge could not start: {error}"))?;
        if let Some(why) = reply["error"].as_str() {
            return Err(why.into());
        }
        decode(&reply).ok_or_else(|| {
            // Ctrl-C reaches the workers too. Let it end this process before a row blames anyone.
            thread::sleep(Duration::from_millis(300));
            "The judge was stopped while it ran this program.".into()
        })
    }

    fn reply(&self) -> io::Result<Value> {
        let mut command = Command::new(env::current_exe()?);
        command.args(["grade", "--worker"]).args([&self.program, &self.python, &self.scratch]);
        command.args(env::args_os().skip(2)).stdin(Stdio::piped()).stdout(Stdio::piped());
        let (mut stdout, _stop) = Cleanup::guard(|| {
            let mut worker = command.spawn()?;
            let stdout = worker.stdout.take().expect("it is piped");
            // Waiting closes the worker's stdin, which tells it to stop.
            Ok((stdout, move || drop(worker.wait())))
        })?;
        let mut reply = Vec::new();
        stdout.read_to_end(&mut reply)?;
        Ok(serde_json::from_slice(&reply).unwrap_or_default())
    }
}

/// The worker's side.
pub fn serve(args: &Args, job: &Job) -> Result<(), Failure> {
    let stop_with_parent = || {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        let _tidy = std::iter::repeat_with(tidy_up_if_possible).flatten().next();
        process::exit(1)
    };
    let watching =
        thread::Builder::new().spawn(stop_with_parent).map_err(|error| error.to_string());
    let reply = match watching.and_then(|_| mark(args, job)) {
        Ok(Mark { passed, total, diagnosis, findings, seconds, report }) => json!({
            "passed": passed,
            "total": total,
            "diagnosis": diagnosis,
            "findings": findings,
            "seconds": seconds,
            "report": report,
        }),
        Err(why) => json!({ "error": why }),
    };
    print(&reply.to_string())
}

fn decode(reply: &Value) -> Option<Mark> {
    Some(Mark {
        passed: reply["passed"].as_u64()? as usize,
        total: reply["total"].as_u64()? as usize,
        diagnosis: reply["diagnosis"].as_str()?.into(),
        findings: serde_json::from_value(reply["findings"].clone()).ok()?,
        seconds: reply["seconds"].as_f64(),
        report: reply["report"].as_str()?.into(),
    })
}
