//! Choosing the input that shows a fault best, and finding what the other inputs say about it.

use super::{Check, CourseStandard, Trial};
use crate::check::finding::{Cause, Finding, Stop};
use crate::check::mismatch::{Fault, first_mismatch};
use crate::check::pairs::{Part, pairs};
use crate::check::pattern::{self, Pattern};
use crate::check::{PlainFirst, hides_shapes};
use crate::protocol::{Batch, Case, Effect, Failed, Replies, Who};
use crate::runner::Build;

/// What the student's code did with one input.
pub struct Outcome {
    pub case: Case,
    pub expected: Vec<Part>,
    yours: Result<Effect, Failed>,
    pub is_right: bool,
}

impl Check<'_> {
    pub(super) fn find_failure(&mut self, trials: &[Trial], replies: &Replies) -> Result<(), Stop> {
        trials.iter().for_each(|trial| self.note_outcome(trial, replies));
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
        Err(self.with_cause(*finding))
    }

    /// The large inputs are tried only after all the others were right.
    pub(super) fn find_large_failure(
        &mut self,
        trials: &[Trial],
        replies: &Replies,
    ) -> Result<(), Stop> {
        for trial in trials {
            match self.compare(replies, trial) {
                Ok(()) => {}
                Err(Stop::Found(finding)) => {
                    self.note_outcome(trial, replies);
                    return Err(self.with_cause(*finding));
                }
                trouble => return trouble,
            }
        }
        Ok(())
    }

    fn note_outcome(&mut self, trial: &Trial, replies: &Replies) {
        if let Ok(expected) = self.expected(replies, trial.ours, &trial.case) {
            let (yours, is_right) =
                (replies.get(trial.yours), self.compare(replies, trial).is_ok());
            self.outcomes.push(Outcome { case: trial.case.clone(), expected, yours, is_right });
        }
    }

    fn with_cause(&mut self, mut finding: Finding) -> Stop {
        if let Finding::Wrong(scene, _) | Finding::Raised(_, scene) = &mut finding {
            scene.cause = self.find_cause();
        }
        finding.into()
    }

    fn find_cause(&mut self) -> Option<Cause> {
        if let Some(says) = self.find_trap() {
            return Some(Cause::Trap(says));
        }
        // A course that was handed out is homework.
        self.exercise.solution(self.language)?;
        let pattern = self.find_pattern();
        // For these, an edit may work by accident: another size of chunk, or a mask that is squared.
        let is_wanted = !self.tools.skips_repairs
            && !matches!(pattern, Some(Pattern::EndLeftOut | Pattern::OtherType));
        let repair = if is_wanted { self.find_repair() } else { None };
        (pattern.is_some() || repair.is_some()).then_some(Cause::Found { pattern, repair })
    }

    fn find_pattern(&self) -> Option<Pattern> {
        let mut all = Vec::new();
        for Outcome { case, expected, yours, .. } in &self.outcomes {
            all.extend(pairs(expected, &self.answer(case, yours.as_ref().ok()?)).ok()?);
        }
        pattern::find(&all)
    }

    /// The words of the one trap that does what the student's code does, on every input.
    fn find_trap(&mut self) -> Option<String> {
        let (mut batch, mut traps) = (Batch::default(), Vec::new());
        for trap in self.exercise.traps(self.language) {
            let jobs =
                self.outcomes.iter().map(|outcome| batch.call(Who::Trap(trap), &outcome.case));
            traps.push((&self.manifest.traps[trap], Vec::from_iter(jobs)));
        }
        if traps.is_empty() {
            return None;
        }
        let known = self.runner.run(Build::Traps, &batch).ok()?;
        traps.retain(|(_, jobs)| {
            let mut both = self.outcomes.iter().zip(jobs);
            both.all(|(outcome, &job)| self.are_alike(outcome, &known.get(job)))
        });
        match &traps[..] {
            [(trap, _)] => Some(trap.says.clone()),
            _ => None,
        }
    }

    /// Whether two jobs stopped with one message, or gave one answer and changed the same inputs.
    fn are_alike(
        &self,
        Outcome { case, yours, .. }: &Outcome,
        trap: &Result<Effect, Failed>,
    ) -> bool {
        match (yours, trap) {
            (Err(Failed::Raised(yours)), Err(Failed::Raised(trap))) => {
                without_operation(&yours.message) == without_operation(&trap.message)
            }
            (Ok(yours), Ok(trap)) => {
                let [your_answer, known] = [yours, trap].map(|effect| self.answer(case, effect));
                (0..case.len()).all(|input| yours.changed(input) == trap.changed(input))
                    && first_mismatch(&known, &your_answer, &CourseStandard).is_none()
            }
            _ => false,
        }
    }
}

/// One slip gives "overflow encountered in multiply" for `z * z`, and "in square" for `z ** 2`.
fn without_operation(message: &str) -> &str {
    message.split_once(" encountered in ").map_or(message, |(start, _)| start)
}
