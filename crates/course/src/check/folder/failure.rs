//! Choosing the input that shows a fault best, and finding what the other inputs say about it.

use super::{Check, CourseStandard, Trial};
use crate::check::finding::{Finding, Stop};
use crate::check::mismatch::{Fault, first_mismatch};
use crate::check::{PlainFirst, hides_shapes};
use crate::protocol::{Batch, Effect, Failed, Replies, Who};
use crate::runner::Build;

impl Check<'_> {
    pub(super) fn find_failure(&mut self, trials: &[Trial], replies: &Replies) -> Result<(), Stop> {
        let mut failures = PlainFirst::default();
        for trial in trials {
            let Err(stop) = self.compare(replies, trial) else { continue };
            let expected = self.expected(replies, trial.ours, &trial.case)?;
            let is_plain = replies.has(trial.yours)
                && !hides_shapes(&self.manifest.named(&trial.case), &expected);
            if failures.offer(stop, is_plain) {
                break;
            }
        }
        let mut finding = match failures.best() {
            None => return Ok(()),
            Some(Stop::Found(finding)) => finding,
            Some(trouble) => return Err(trouble),
        };
        if let Finding::Wrong(_, mismatch) = &mut *finding {
            let mut effects = trials.iter().filter_map(|trial| replies.get(trial.yours).ok());
            let changed = self.manifest.changed_input();
            if effects.any(|effect| changed.is_some_and(|input| effect.changed(input))) {
                mismatch.faults.retain(|fault| !matches!(fault, Fault::NotInPlace(_)));
            }
            mismatch.faults.splice(..0, self.find_axis_fault(trials, replies).map(Fault::Axis));
        }
        if let Finding::Wrong(scene, _) | Finding::Raised(_, scene) = &mut *finding {
            scene.cause = self.find_cause(trials, replies);
        }
        Err(Stop::Found(finding))
    }

    /// The words of the one trap that does what the student's code does, on every input.
    fn find_cause(&mut self, trials: &[Trial], replies: &Replies) -> Option<String> {
        let (mut batch, mut traps) = (Batch::default(), Vec::new());
        for trap in self.exercise.traps(self.language) {
            let jobs = trials.iter().map(|trial| batch.call(Who::Trap(trap), &trial.case));
            traps.push((&self.manifest.traps[trap], Vec::from_iter(jobs)));
        }
        if traps.is_empty() {
            return None;
        }
        let known = self.runner.run(Build::Traps, &batch).ok()?;
        traps.retain(|(_, jobs)| {
            let mut both = trials.iter().zip(jobs);
            both.all(|(trial, &job)| {
                self.are_alike(trial, replies.get(trial.yours), known.get(job))
            })
        });
        match &traps[..] {
            [(trap, _)] => Some(trap.says.clone()),
            _ => None,
        }
    }

    /// Whether two jobs stopped with one message, or gave one answer and changed the same inputs.
    fn are_alike(
        &self,
        trial: &Trial,
        yours: Result<Effect, Failed>,
        trap: Result<Effect, Failed>,
    ) -> bool {
        match (yours, trap) {
            (Err(Failed::Raised(yours)), Err(Failed::Raised(trap))) => {
                yours.message == trap.message
            }
            (Ok(yours), Ok(trap)) => {
                let [your_answer, known] =
                    [&yours, &trap].map(|effect| self.answer(&trial.case, effect));
                (0..trial.case.len()).all(|input| yours.changed(input) == trap.changed(input))
                    && first_mismatch(&known, &your_answer, &CourseStandard).is_none()
            }
            _ => false,
        }
    }
}
