//! The steps of a comparison with a user's own loop.

use veclife_system::execution::Ending;

use super::samples::{INPUTS_VARY, Sample};
use super::standard::OwnStandard;
use super::{Candidate, Reference};
use crate::Language;
use crate::check::costs::Costs;
use crate::check::finding::{
    Difference, Evidence, Finding, Grounds, Measured, Pass, Scene, Size, Stop,
};
use crate::check::mismatch::Mismatch;
use crate::check::pairs::{Pair, pairs};
use crate::check::plan::{Plan, STEPS_FOR_A_REPORT};
use crate::check::{PlainFirst, hides_shapes};
use crate::protocol::{Batch, Effect, Failed, Handle, Replies, Who};
use crate::runner::Build;
use crate::source::Source;

/// Rust is slow with every check on, so larger samples than this go only to the optimised build.
const LARGEST_CHECKED: usize = 20;
/// Above this n, a candidate may need too much time or memory without being wrong.
const LARGEST_REQUIRED: usize = 400;

impl Reference {
    /// Also gives the candidate, if it could be loaded. An error is trouble with the tools.
    pub fn judge(
        &mut self,
        source: &Source,
        name: &str,
        language: Language,
    ) -> Result<(Finding, Option<Candidate>), String> {
        let mut candidate = match Candidate::open(self, source, name, language) {
            Ok(candidate) => candidate,
            Err(stop) => return Ok((Finding::of(Err(stop))?, None)),
        };
        let mut comparison =
            Comparison { reference: self, candidate: &mut candidate, seen: Seen::default() };
        Ok((Finding::of(comparison.steps())?, Some(candidate)))
    }
}

pub(super) struct Comparison<'a> {
    pub reference: &'a mut Reference,
    pub candidate: &'a mut Candidate,
    pub seen: Seen,
}

/// What the right answers so far have shown.
#[derive(Default)]
pub(super) struct Seen {
    /// How many of the samples have been compared.
    samples: usize,
    largest_difference: Difference,
    pub loop_magnifies_rounding: bool,
    warning: Option<String>,
    stopped_at: Option<(usize, Ending)>,
}

impl Comparison<'_> {
    pub(super) fn sample(&self, position: usize) -> &Sample {
        &self.reference.samples.all[position]
    }

    fn steps(&mut self) -> Result<Pass, Stop> {
        self.compare_small_samples()?;
        let counted = self.count()?;
        self.compare_large_samples()?;
        let measured = self.measure()?;
        if let Some((growth, sizes)) = counted.fault {
            let run = |batch: &Batch| self.candidate.run(Build::Checked, batch).ok();
            let inputs = self.reference.samples.inputs();
            let plan = Plan::follow(run, Who::Yours, inputs, STEPS_FOR_A_REPORT);
            return Err(Finding::Grows { growth, sizes, measured: Some(measured), plan }.into());
        }
        let seen = std::mem::take(&mut self.seen);
        let evidence = Evidence {
            largest_difference: seen.largest_difference,
            loop_magnifies_rounding: seen.loop_magnifies_rounding,
            is_the_loop: self.candidate.is_the_loop,
            stopped_at: seen.stopped_at,
            remaining_loop: counted.remaining_loop,
            ..self.reference.evidence(seen.samples)?
        };
        let (warning, was_followed) = (seen.warning, counted.was_followed);
        Ok(Pass { measured, warning, was_followed, grounds: Grounds::Evidence(evidence) })
    }

    fn call(&self, batch: &mut Batch, position: usize) -> Handle<Effect> {
        let Sample { made, given, .. } = self.sample(position);
        batch.call(Who::Yours, self.candidate.inputs(*made, given))
    }

    fn compare_small_samples(&mut self) -> Result<(), Stop> {
        let all = &self.reference.samples.all;
        let small = all.partition_point(|sample| sample.made.n <= LARGEST_CHECKED).max(1);
        let mut batch = Batch::default();
        let jobs = Vec::from_iter((0..small).map(|position| self.call(&mut batch, position)));
        let replies = self.candidate.run(Build::Checked, &batch)?;
        let mut failures = PlainFirst::default();
        for (position, job) in jobs.into_iter().enumerate() {
            let Err(stop) = self.compare(position, Build::Checked, &replies, job) else { continue };
            let is_plain = !hides_shapes(
                &self.sample(position).given.inputs,
                &self.reference.answers[position],
            );
            if failures.offer(stop, is_plain && replies.has(job)) || !replies.has(job) {
                break;
            }
        }
        self.seen.samples = small;
        failures.best().map_or(Ok(()), Err)
    }

    /// One at a time, since a wrong candidate may also be a slow one.
    fn compare_large_samples(&mut self) -> Result<(), Stop> {
        for position in self.seen.samples..self.reference.samples.all.len() {
            let mut batch = Batch::default();
            let job = self.call(&mut batch, position);
            let replies = self.candidate.run(Build::Optimised, &batch)?;
            let n = self.sample(position).made.n;
            let is_optional = n > LARGEST_REQUIRED && self.reference.purpose.sizes.is_none();
            if let Some(ending) =
                replies.get(job).err().and_then(limit_reached).filter(|_| is_optional)
            {
                self.seen.stopped_at = Some((n, ending));
                break;
            }
            self.compare(position, Build::Optimised, &replies, job)?;
            self.seen.samples += 1;
        }
        Ok(())
    }

    fn scene<T>(&self, position: usize, replies: &Replies, job: Handle<T>) -> Scene {
        let Sample { made, given, .. } = self.sample(position);
        Scene {
            inputs: given.inputs.clone(),
            made: Some(*made),
            printed: replies.printed(job).into(),
            cause: None,
        }
    }

    fn compare(
        &mut self,
        position: usize,
        build: Build,
        replies: &Replies,
        job: Handle<Effect>,
    ) -> Result<(), Stop> {
        let effect = replies
            .get(job)
            .map_err(|failed| Stop::in_call(failed, self.scene(position, replies, job)))?;
        if self.candidate.is_python()
            && effect.fingerprint != self.sample(position).effect.fingerprint
        {
            return Err(Stop::Trouble(INPUTS_VARY.into()));
        }
        let mut mismatch = self.mismatch(position, &effect, &self.standard(position));
        if mismatch.as_ref().is_some_and(Mismatch::is_only_in_values) {
            mismatch = self.beyond_rounding(position, build, &effect)?;
        }
        if let Some(mismatch) = mismatch {
            return Err(Finding::Wrong(self.scene(position, replies, job), mismatch).into());
        }
        let compared = self.pairs(position, &effect);
        let unequal = compared.iter().filter(|pair| !pair.expected.has_the_bytes_of(&pair.answer));
        for pair in unequal {
            let Difference { absolute, relative } = &mut self.seen.largest_difference;
            for (gap, expected) in
                pair.gaps().zip(pair.expected.numbers()).filter(|&(gap, _)| gap > 0.0)
            {
                *absolute = absolute.max(gap);
                *relative =
                    relative.max(if expected.size() > 0.0 { gap / expected.size() } else { 0.0 });
            }
        }
        self.seen.warning = self.seen.warning.take().or_else(|| replies.warning(job));
        Ok(())
    }

    pub(super) fn standard(&self, position: usize) -> OwnStandard<'_> {
        let input_cells =
            self.sample(position).given.inputs.iter().map(|input| input.data.cells()).sum();
        OwnStandard {
            expectations: &self.reference.expectations,
            input_cells,
            explained: Default::default(),
        }
    }

    pub(super) fn mismatch(
        &self,
        position: usize,
        effect: &Effect,
        standard: &OwnStandard,
    ) -> Option<Mismatch> {
        let Reference { contract, answers, .. } = &*self.reference;
        contract.mismatch(&self.sample(position).given.inputs, effect, &answers[position], standard)
    }

    /// The arrays of a call's answer, each with the loop's. It is empty if their forms differ.
    pub(super) fn pairs(&self, position: usize, effect: &Effect) -> Vec<Pair> {
        let answer = self.reference.contract.answer(&self.sample(position).given.inputs, effect);
        pairs(&self.reference.answers[position], &answer).unwrap_or_default()
    }

    /// The costs on the largest sample that has been compared.
    fn measure(&mut self) -> Result<Measured, Stop> {
        let position = self.seen.samples - 1;
        let Sample { made, given, .. } = self.sample(position);
        let (made, mut batch) = (*made, Batch::default());
        let job = batch.cost(
            Who::Yours,
            self.candidate.inputs(made, given),
            self.reference.changes_inputs(),
        );
        let replies = self.candidate.run(Build::Optimised, &batch)?;
        let yours = replies
            .get(job)
            .map_err(|failed| Stop::in_call(failed, self.scene(position, &replies, job)))?;
        let the_loop = self
            .reference
            .cost(made)?
            .ok_or_else(|| format!("the loop cannot be timed for n = {}", made.n))?;
        Ok(Measured { size: Size::N(made.n), costs: Costs { the_loop, yours, solution: None } })
    }
}

/// The limit on time or memory that stopped a job, if that is why it failed.
fn limit_reached(failed: Failed) -> Option<Ending> {
    match failed {
        Failed::Ended(ending @ (Ending::OutOfTime | Ending::OutOfMemory)) => Some(ending),
        Failed::Raised(problem) if problem.message.contains("MemoryError") => {
            Some(Ending::OutOfMemory)
        }
        _ => None,
    }
}
