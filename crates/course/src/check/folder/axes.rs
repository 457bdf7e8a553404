//! Whether a student's wrong answers, taken together, are those of a mistake with an axis.

use super::cases::DISTINCT_LENGTHS;
use super::{Check, Trial, matches};
use crate::check::mismatch::AxisFault;
use crate::data::{Value, tuple};
use crate::exercise::manifest::Manifest;
use crate::protocol::{Batch, Case, Effect, Handle, Replies, Who};
use crate::runner::Build;

/// The ways to lay out a table's cells so that a loop works along the wrong axis, or along none.
#[derive(Clone, Copy)]
enum Layout {
    Transposed,
    OneRow,
    OneColumn,
}

impl Layout {
    /// The layouts that make sense: the exercise must turn one table into another like it.
    fn all_for(manifest: &Manifest) -> &'static [Layout] {
        match (&manifest.example_inputs()[..], manifest.example_answer().as_array()) {
            ([table], Some(answer))
                if answer.shape.len() == 2
                    && table.shape == answer.shape
                    && !is_padded(manifest) =>
            {
                &[Layout::Transposed, Layout::OneRow, Layout::OneColumn]
            }
            _ => &[],
        }
    }

    fn apply(self, table: &Value) -> Value {
        match self {
            Layout::Transposed => table.with(table.array().t()),
            Layout::OneRow => reshaped(table, &[1, table.cells()]),
            Layout::OneColumn => reshaped(table, &[table.cells(), 1]),
        }
    }

    /// Lays the loop's answer out like the table to which `apply` was given.
    fn undo(self, answer: &Value, table: &Value) -> Value {
        match self {
            Layout::Transposed => self.apply(answer),
            Layout::OneRow | Layout::OneColumn => reshaped(answer, &table.shape),
        }
    }

    fn fault(self) -> AxisFault {
        match self {
            Layout::Transposed => AxisFault::Other,
            Layout::OneRow | Layout::OneColumn => AxisFault::Missing,
        }
    }
}

fn reshaped(value: &Value, shape: &[usize]) -> Value {
    Value { shape: shape.into(), ..value.clone() }
}

fn is_padded(manifest: &Manifest) -> bool {
    manifest.inputs.iter().flat_map(|input| input.sides()).any(|side| side.plus > 0)
}

/// One input and the two answers for it, where each is one array.
struct Outcome<'a> {
    case: &'a Case,
    expected: Value,
    yours: Value,
}

impl Check<'_> {
    pub(super) fn find_axis_fault(
        &mut self,
        trials: &[Trial],
        replies: &Replies,
    ) -> Option<AxisFault> {
        let mut outcomes =
            Vec::from_iter(trials.iter().filter_map(|Trial { case, ours, yours }| {
                let [expected, yours] =
                    [*ours, *yours].map(|job| self.only_array(replies, job, case));
                Some(Outcome { case, expected: expected?, yours: yours? })
            }));
        let distinct = self.cases.with_distinct_lengths();
        let outcome = outcomes.iter().find(|outcome| *outcome.case == distinct);
        if let Some(fault) = outcome.and_then(|outcome| self.fault_in_shape(outcome)) {
            return Some(fault);
        }
        // A wrong axis often fails to broadcast, so only answers of the right shape are evidence.
        outcomes.retain(|outcome| outcome.yours.shape == outcome.expected.shape);
        let some_are_wrong =
            outcomes.iter().any(|outcome| !matches(&outcome.expected, &outcome.yours));
        some_are_wrong.then(|| self.explaining_layout(&outcomes))?.map(Layout::fault)
    }

    fn only_array(&self, replies: &Replies, job: Handle<Effect>, case: &Case) -> Option<Value> {
        self.answer(case, &replies.get(job).ok()?).first()?.data.as_array().cloned()
    }

    /// The input's lengths all differ. Smaller inputs cannot tell the axes apart.
    fn fault_in_shape(&self, Outcome { expected, yours, .. }: &Outcome) -> Option<AxisFault> {
        if expected.shape.len() == 2 && matches(expected, &Layout::Transposed.apply(yours)) {
            return Some(AxisFault::Transposed);
        }
        let letters = self.manifest.letters();
        let letter = |side: &usize| {
            let found = letters.iter().zip(&DISTINCT_LENGTHS).find(|&(_, length)| length == side);
            found.map(|(letter, _)| letter)
        };
        let in_letters = |value: &Value| {
            Some(tuple(&value.shape.iter().map(letter).collect::<Option<Vec<_>>>()?))
        };
        let (yours, expected) = (in_letters(yours)?, in_letters(expected)?);
        // With one axis, or with padding, a length that matches a letter may just be off by one or two.
        (letters.len() > 1 && !is_padded(self.manifest) && yours != expected)
            .then_some(AxisFault::Kept { yours, expected })
    }

    /// The layout in which the loop gives all of the student's answers.
    fn explaining_layout(&mut self, outcomes: &[Outcome]) -> Option<Layout> {
        let (mut batch, mut attempts) = (Batch::default(), Vec::new());
        for &layout in Layout::all_for(self.manifest) {
            let cases = outcomes.iter().map(|outcome| vec![layout.apply(&outcome.case[0])]);
            attempts.push((
                layout,
                Vec::from_iter(cases.map(|case| (batch.call(Who::Loop, &case), case))),
            ));
        }
        if attempts.is_empty() {
            return None;
        }
        let replies = self.runner.run(Build::Checked, &batch).ok()?;
        let found = attempts.into_iter().find(|(layout, jobs)| {
            outcomes.iter().zip(jobs).all(|(outcome, (job, case))| {
                let answer = self.only_array(&replies, *job, case);
                answer.is_some_and(|answer| {
                    matches(&layout.undo(&answer, &outcome.case[0]), &outcome.yours)
                })
            })
        });
        found.map(|(layout, _)| layout)
    }
}
