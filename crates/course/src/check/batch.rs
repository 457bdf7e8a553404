//! The replies of one run, read beside their jobs.

use veclife_system::execution::{Ending, Execution};

use super::faults::Effect;
use super::finding::{Finding, Scene};
use super::protocol::{Cost, Job, Reply, printed};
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

    pub fn answer(&self, job: usize) -> Option<Value> {
        self.effect(job).ok()?.answer(self.exercise).ok()
    }

    /// The answer of the exercise's own loop.
    pub fn expected(&self, job: usize) -> Result<Value, Stop> {
        self.answer(job).ok_or_else(|| match &self.session.execution.ending {
            Ending::OutOfTime => Finding::Ended(Ending::OutOfTime, None).into(),
            ending => Stop::Trouble(format!(
                "the loop of {} did not run ({ending:?}, {:?})",
                self.exercise.name,
                self.session.replies.get(job)
            )),
        })
    }

    pub fn compare(&self, job: usize, expected: &Value) -> Result<(), Stop> {
        let faults = self.effect(job)?.faults(self.exercise, expected);
        if faults.is_empty() {
            return Ok(());
        }
        let (scene, answer) = (self.scene(job), self.answer(job));
        Err(Finding::Wrong { scene, expected: Box::new(expected.clone()), answer, faults }.into())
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
