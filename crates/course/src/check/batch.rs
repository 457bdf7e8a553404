//! The replies of one run, read beside their jobs.

use veclife_common::wording::printable;
use veclife_system::execution::{Ending, Execution};

use super::faults::Effect;
use super::finding::{Finding, Scene};
use super::protocol::{Cost, Job, Part, Reply, printed};
use super::{Session, Stop};
use crate::Exercise;
use crate::value::Value;

pub fn garbled() -> Stop {
    Stop::Trouble("the replies of the harness do not fit its jobs".into())
}

/// Jobs with their replies.
pub struct Batch<'a> {
    pub exercise: &'a Exercise,
    pub jobs: &'a [Job<'a>],
    pub session: Session,
}

impl Batch<'_> {
    pub fn scene(&self, job: usize) -> Scene {
        let Execution { stdout, stderr, .. } = &self.session.execution;
        let printed = [printed(stdout, job), printed(stderr, job)].join("\n");
        Scene {
            given: self.jobs[job].1.clone(),
            printed: printed.trim_matches('\n').into(),
            cause: None,
        }
    }

    /// The reply to a job that went well.
    pub fn reply(&self, job: usize) -> Result<&Reply, Stop> {
        Err(Stop::from(match self.session.replies.get(job) {
            None => Finding::Ended(self.session.execution.ending.clone(), Some(self.scene(job))),
            Some(Reply::Todo) => Finding::Todo,
            Some(Reply::Broken(problem)) => Finding::Broken(vec![problem.clone()]),
            Some(Reply::Raised(problem)) => Finding::Raised(problem.clone(), self.scene(job)),
            Some(reply) => return Ok(reply),
        }))
    }

    pub fn effect(&self, job: usize) -> Result<Effect<'_>, Stop> {
        let Reply::Returned { result, after } = self.reply(job)? else { return Err(garbled()) };
        Ok(Effect { given: self.jobs[job].1, result, after })
    }

    /// `None` unless every part of it is made of numbers.
    pub fn answer(&self, job: usize) -> Option<Vec<Part<Value>>> {
        let parts = self.effect(job).ok()?.answer(self.exercise).into_iter();
        parts.map(|(label, value)| Some((label, value.ok()?))).collect()
    }

    /// The answer of the exercise's own code.
    pub fn expected(&self, job: usize) -> Result<Vec<Part<Value>>, Stop> {
        let answer = self.answer(job).filter(|parts| !parts.is_empty());
        answer.ok_or_else(|| {
            let cause = match (self.session.replies.get(job), &self.session.execution.ending) {
                (None, Ending::OutOfTime) => return Finding::Ended(Ending::OutOfTime, None).into(),
                (Some(Reply::Raised(problem) | Reply::Broken(problem)), _) => &problem.message,
                (Some(_), _) => "it gives no numbers",
                (None, _) => "it ended the program",
            };
            let (name, cause) = (&self.exercise.name, printable(cause));
            Stop::Trouble(format!("the loop or the solution of {name} does not work: {cause}"))
        })
    }

    pub fn compare(&self, job: usize, expected: &[Part<Value>]) -> Result<(), Stop> {
        let mismatch = self.effect(job)?.mismatch(self.exercise, expected);
        mismatch.map_or(Ok(()), |it| Err(Finding::Wrong(self.scene(job), it).into()))
    }

    pub fn costs<const N: usize>(&self, job: usize) -> Result<[Cost; N], Stop> {
        let Reply::Costs(costs) = self.reply(job)? else { return Err(garbled()) };
        costs[..].try_into().map_err(|_| garbled())
    }

    /// Python prints a warning as `file:line: RuntimeWarning: words`.
    pub fn warning(&self, job: usize) -> Option<String> {
        let mut lines = printed(&self.session.execution.stdout, job).lines();
        let line = lines.find(|line| line.contains("Warning: "))?;
        Some(line.split_once(": ")?.1.into())
    }
}
