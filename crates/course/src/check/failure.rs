//! Choosing the input that shows a fault best, and finding what the other inputs say about it.

use super::batch::Batch;
use super::cases::{self, Case};
use super::faults::{AxisFault, Fault, Layout, Mismatch, axis_fault};
use super::finding::Finding;
use super::protocol::{Job, Part, Reply, Task, Who};
use super::{Check, Stop};
use crate::value::Value;

impl Check<'_> {
    /// In `answers`, the student's jobs for the `compared` inputs start at `first`.
    pub(super) fn find_failure(
        &mut self,
        answers: &Batch,
        first: usize,
        compared: &[Case],
        expected: &[Vec<Part<Value>>],
    ) -> Result<(), Stop> {
        let job = |case: usize| first + case;
        let failure = |case: usize| answers.compare(job(case), &expected[case]).err();
        // An axis of length 1 fits any other, and so hides mistakes about shapes.
        let is_plain = |&case: &usize| {
            let sides = compared[case].iter().chain(expected[case].iter().map(|it| &it.1));
            job(case) < answers.session.replies.len()
                && sides.flat_map(|value| &value.shape).all(|&side| side > 1)
        };
        let plain_first = (0..compared.len()).filter(is_plain).chain(0..compared.len());
        let mut finding = match { plain_first }.find_map(failure) {
            None => return Ok(()),
            Some(Stop::Found(finding)) => finding,
            Some(trouble) => return Err(trouble),
        };
        if let Finding::Wrong(_, Mismatch { faults, .. }) = &mut *finding {
            let is_written = |name: &String| {
                let input = self.exercise.inputs.iter().take_while(|it| it.name != *name).count();
                (0..compared.len())
                    .any(|it| answers.effect(job(it)).is_ok_and(|it| it.changed(input)))
            };
            faults.retain(|fault| !matches!(fault, Fault::NotInPlace(name) if is_written(name)));
            // Only an exercise with named axes and one answer says enough about its axes.
            if self.exercise.samples.is_none() && expected[0].len() == 1 {
                let expected = Vec::from_iter(expected.iter().map(|parts| parts[0].1.clone()));
                faults.splice(
                    ..0,
                    self.find_axis_fault(answers, compared, &expected).map(Fault::Axis),
                );
            }
        }
        if let Finding::Wrong(scene, _) | Finding::Raised(_, scene) = &mut *finding {
            scene.cause = self.find_cause(answers, compared);
        }
        Err(Stop::Found(finding))
    }

    /// The words of the one trap that does what the student's code does, on every input.
    fn find_cause(&mut self, answers: &Batch, compared: &[Case]) -> Option<String> {
        let traps = Who::traps(self.exercise, self.language);
        let on_all = |&trap: &Who| compared.iter().map(move |case| (Task::Call(trap), case));
        let jobs: Vec<Job> = traps.iter().flat_map(on_all).collect();
        let session = (!jobs.is_empty()).then(|| self.runner.run_traps(&jobs))?.ok()?;
        let known = Batch { exercise: self.exercise, jobs: &jobs, session };
        let fits = |&(position, _): &(usize, &Who)| {
            let (yours, ours) = (compared.len(), position * compared.len());
            (0..compared.len()).all(|case| is_alike((answers, yours + case), (&known, ours + case)))
        };
        match traps.iter().enumerate().filter(fits).collect::<Vec<_>>()[..] {
            [(_, &Who::Trap(trap))] => Some(self.exercise.traps[trap].says.clone()),
            _ => None,
        }
    }

    /// Whether the student's answers, taken together, are those of a mistake with an axis.
    fn find_axis_fault(
        &mut self,
        answers: &Batch,
        compared: &[Case],
        expected: &[Value],
    ) -> Option<AxisFault> {
        let sole =
            |batch: &Batch, job| Some(<[_; 1]>::try_from(batch.answer(job)?).ok()?[0].1.clone());
        let yours = |case: usize| sole(answers, compared.len() + case);
        let (telling, _) = cases::telling(self.exercise);
        let telling = compared.iter().position(|case| *case == telling)?;
        let fault =
            yours(telling).and_then(|it| axis_fault(self.exercise, &expected[telling], &it));
        let layouts = Layout::all_for(self.exercise);
        if fault.is_some() || layouts.is_empty() {
            return fault;
        }

        // A wrong axis often fails to broadcast, so only answers of the right shape are evidence.
        let fits = |case: usize, answer: &Value| answer.shape == expected[case].shape;
        let evidence: Vec<(usize, Value)> = (0..compared.len())
            .filter_map(|case| Some((case, yours(case).filter(|answer| fits(case, answer))?)))
            .collect();
        let tables = || evidence.iter().map(|&(case, _)| &compared[case][0]);
        let moved = |layout: Layout| tables().map(move |table| vec![layout.apply(table)]);
        let moved: Vec<Case> = layouts.iter().copied().flat_map(moved).collect();
        let jobs: Vec<Job> = moved.iter().map(|case| (Task::Call(Who::Loop), case)).collect();
        let session = self.runner.run_checked(&jobs).ok()?;
        let batch = Batch { exercise: self.exercise, jobs: &jobs, session };
        let some_are_wrong = evidence.iter().any(|(case, it)| !expected[*case].matches(it));
        let explains = |&(number, layout): &(usize, &Layout)| {
            let mut pairs = (number * evidence.len()..).zip(tables().zip(&evidence));
            pairs.all(|(job, (table, (_, answer)))| {
                sole(&batch, job).is_some_and(|it| layout.undo(&it, table).matches(answer))
            })
        };
        let (_, layout) = layouts.iter().enumerate().find(explains).filter(|_| some_are_wrong)?;
        Some(layout.fault())
    }
}

/// Whether two jobs stopped with one message, or gave one answer and changed the same inputs.
fn is_alike((a, a_job): (&Batch, usize), (b, b_job): (&Batch, usize)) -> bool {
    if let (Some(Reply::Raised(a)), Some(Reply::Raised(b))) =
        (a.session.replies.get(a_job), b.session.replies.get(b_job))
    {
        return a.message == b.message;
    }
    let (Ok(one), Ok(other)) = (a.effect(a_job), b.effect(b_job)) else { return false };
    let (yours, ours) = (one.answer(a.exercise), other.answer(b.exercise));
    (0..one.given.len()).all(|input| one.changed(input) == other.changed(input))
        && yours.len() == ours.len()
        && yours.into_iter().zip(ours).all(|((_, yours), (_, ours))| match (yours, ours) {
            (Ok(yours), Ok(ours)) => yours.kind() == ours.kind() && ours.matches(&yours),
            (yours, ours) => yours.err() == ours.err(),
        })
}
