//! Looks for one small edit of a wrong answer that makes it right on every input.

use super::failure::Outcome;
use super::{Check, CourseStandard, contract};
use crate::protocol::{Batch, Edit, Who};
use crate::runner::Build;

/// The edits are tried in groups, since the first ones are the likeliest.
const GROUP: usize = 200;
/// The search is given up after this many edits that had to be stopped.
const MOST_STOPPED: usize = 3;

impl Check<'_> {
    pub(super) fn find_repair(&mut self) -> Option<Edit> {
        let outcomes = std::mem::take(&mut self.outcomes);
        let failed = Vec::from_iter(outcomes.iter().filter(|outcome| !outcome.is_right));
        let telling = [*failed.get(failed.len() / 2)?, *failed.last()?];
        let (mut stopped, all) = (0, Vec::from_iter(0..self.runner.prepare_edits()?));
        for group in all.chunks(GROUP) {
            // One input that fails rules out nearly all the edits, and a second one most others.
            let mut edits = Vec::from(group);
            for outcome in telling {
                edits = self.right_edits(&edits, &[outcome], &mut stopped)?;
            }
            for edit in edits {
                let everywhere = Vec::from_iter(&outcomes);
                if !self.right_edits(&[edit], &everywhere, &mut stopped)?.is_empty() {
                    return self.runner.describe_edit(edit);
                }
            }
        }
        None
    }

    /// The edits that are right for all these inputs.
    fn right_edits(
        &mut self,
        mut edits: &[usize],
        outcomes: &[&Outcome],
        stopped: &mut usize,
    ) -> Option<Vec<usize>> {
        let mut right = Vec::new();
        while !edits.is_empty() {
            let (mut batch, mut attempts) = (Batch::default(), Vec::new());
            for &edit in edits {
                let jobs =
                    outcomes.iter().map(|outcome| batch.call(Who::Edited(edit), &outcome.case));
                attempts.push((edit, Vec::from_iter(jobs)));
            }
            let replies = self.runner.run(Build::Edits, &batch).ok()?;
            for (edit, jobs) in attempts {
                edits = &edits[1..];
                if !jobs.iter().all(|&job| replies.has(job)) {
                    *stopped += 1;
                    break;
                }
                let is_right = jobs.into_iter().zip(outcomes).all(|(job, outcome)| {
                    let inputs = self.manifest.named(&outcome.case);
                    replies.get(job).is_ok_and(|effect| {
                        let contract = contract(self.manifest);
                        contract
                            .mismatch(&inputs, &effect, &outcome.expected, &CourseStandard)
                            .is_none()
                    })
                });
                right.extend(is_right.then_some(edit));
            }
            if *stopped >= MOST_STOPPED {
                return None;
            }
        }
        Some(right)
    }
}
