//! The inputs of a user's own loop, which its file makes, and the loop's answers for them.
//!
//! n grows until the loop's work passes a limit. The work is counted, so every computer gets the
//! same inputs.

use std::collections::BTreeMap;

use veclife_system::execution::Ending;

use super::scaling::extrapolate;
use crate::data::Data;
use crate::protocol::{Batch, Effect, Failed, Inputs, Made, MadeInputs, Problem, Tally, Who};
use crate::runner::python::Python;

/// Small inputs hide a mistake easily, so those sizes come twice.
const SIZES: [usize; 27] = [
    1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 7, 7, 10, 14, 20, 29, 41, 60, 85, 130, 190, 270, 400, 700, 1100,
    2300, 5003,
];
/// A size that the user chose is drawn this often, if the loop is quick there.
const DRAWS_PER_CHOSEN_SIZE: usize = 3;
/// Many loops make no sense for the smallest sizes.
const MUST_WORK_FROM: usize = 10;
/// A step is a line or an operation of Python. This many take about 30 ms.
const MOST_STEPS: usize = 600_000;
/// A loop that is heavy even for a small n must still get a few inputs.
const MOST_STEPS_WHEN_SMALL: usize = 10 * MOST_STEPS;
const ALWAYS_TRIED_UP_TO: usize = 3;
/// Counting is slow, so it stops here.
const MOST_STEPS_FOLLOWED: usize = 4 * MOST_STEPS;
/// Sending and comparing a value takes about this many steps.
const STEPS_PER_CELL: usize = 2;

pub struct Sample {
    pub made: Made,
    pub given: MadeInputs,
    pub effect: Effect,
}

#[derive(Default)]
pub struct Samples {
    /// Smallest first.
    pub all: Vec<Sample>,
    /// The first line of each branch, and whether any input took it.
    branches: BTreeMap<usize, bool>,
    /// Whether some call was not followed to its end.
    has_gaps: bool,
    /// A size above those of the samples, for which the loop or `inputs` failed.
    pub failed_at: Option<usize>,
}

/// Why a loop cannot be used.
pub enum Unusable {
    /// With the names of the loop's parameters.
    NoInputs(Vec<String>),
    /// With n, unless it happened while the file was loaded.
    Fails(Problem, Option<usize>),
    Ended(Ending, Option<usize>),
    Trouble(String),
}

impl Unusable {
    pub fn because(message: impl Into<String>) -> Unusable {
        Unusable::Fails(Problem::new(message), None)
    }

    fn of(failed: Failed, n: Option<usize>) -> Unusable {
        match failed {
            Failed::NoInputs { parameters } => Unusable::NoInputs(parameters),
            Failed::Todo => Unusable::because("The loop is not written yet."),
            Failed::Missing(problem) | Failed::Broken(problem) | Failed::Raised(problem) => {
                Unusable::Fails(problem, n)
            }
            Failed::Ended(ending) => Unusable::Ended(ending, n),
            Failed::Garbled => Unusable::Trouble("the harness's reply cannot be read".into()),
        }
    }
}

impl From<String> for Unusable {
    fn from(message: String) -> Unusable {
        Unusable::Trouble(message)
    }
}

pub const INPUTS_VARY: &str = "`inputs` gave different values for the same n and the same `rng`. \
                               Draw all its random numbers from `rng`.";

impl Samples {
    /// `chosen` are the user's sizes, which rise. Each `seed` gives other inputs.
    pub fn draw(
        python: &mut Python,
        chosen: Option<&[usize]>,
        seed: u64,
    ) -> Result<Samples, Unusable> {
        let mut batch = Batch::default();
        let load = batch.load(Who::Loop, true);
        python
            .run_or_recall(&batch.jobs)?
            .get(load)
            .map_err(|failed| Unusable::of(failed, None))?;

        let mut samples = Samples::default();
        let mut work: Vec<(usize, f64)> = Vec::new();
        let repeated =
            |sizes: &[usize]| sizes.iter().flat_map(|&n| [n; DRAWS_PER_CHOSEN_SIZE]).collect();
        for (number, n) in (0..).zip(chosen.map_or(SIZES.to_vec(), repeated)) {
            let most = if n <= MUST_WORK_FROM { MOST_STEPS_WHEN_SMALL } else { MOST_STEPS };
            let is_required = match chosen {
                Some(_) => work.last().is_none_or(|&(size, _)| size != n),
                None => n <= ALWAYS_TRIED_UP_TO,
            };
            if !is_required && extrapolate(&work, n, 0.0) > most as f64 {
                continue;
            }
            let made = Made { n, seed: seed.wrapping_mul(1000).wrapping_add(number) };
            match samples.add(python, made)? {
                Ok(steps) => {
                    work.retain(|&(size, _)| size != n);
                    work.push((n, steps as f64));
                }
                Err(Failed::Raised(_)) if chosen.is_none() && n < MUST_WORK_FROM => {}
                Err(_) if chosen.is_none() && n > MUST_WORK_FROM => {
                    samples.failed_at = Some(n);
                    break;
                }
                Err(failed) => return Err(Unusable::of(failed, Some(n))),
            }
        }
        Ok(samples)
    }

    /// Gives the sample's work in steps, or the way in which the loop failed for it.
    fn add(&mut self, python: &mut Python, made: Made) -> Result<Result<usize, Failed>, Unusable> {
        let mut batch = Batch::default();
        let (make, call) = (batch.make(made, None), batch.call(Who::Loop, made));
        let is_repeated = made.n <= MUST_WORK_FROM || self.all.is_empty();
        let again = is_repeated.then(|| batch.call(Who::Loop, made));
        let tally = batch.tally(made, MOST_STEPS_FOLLOWED);
        let replies = python.run_or_recall(&batch.jobs)?;
        let read = || Ok((replies.get(make)?, replies.get(call)?, replies.get(tally)?));
        let (given, effect, tally) = match read() {
            Ok(all) => all,
            Err(failed) => return Ok(Err(failed)),
        };
        if let Some(Ok(again)) = again.map(|job| replies.get(job)) {
            ensure_repeatable(&effect, &again)?;
        }
        let sample = Sample { made, given, effect };
        let steps = steps(&sample, &tally);
        self.has_gaps |= tally.branches.is_none();
        for (line, is_taken) in tally.branches.into_iter().flatten() {
            *self.branches.entry(line).or_default() |= is_taken;
        }
        self.all.push(sample);
        Ok(Ok(steps))
    }

    /// Each with its n, for a function that makes them itself.
    pub fn inputs(&self) -> Vec<(usize, Inputs)> {
        self.all.iter().map(|sample| (sample.made.n, sample.made.into())).collect()
    }

    /// The first line of each branch of the loop that surely never ran.
    pub fn unreached_lines(&self) -> impl Iterator<Item = usize> {
        let unreached = self.branches.iter().filter(|&(_, &is_taken)| !is_taken && !self.has_gaps);
        unreached.map(|(&line, _)| line)
    }
}

impl Sample {
    /// Each input, and all that the loop left behind.
    pub fn data(&self) -> impl Iterator<Item = &Data> {
        let inputs = self.given.inputs.iter().map(|input| &input.data);
        inputs.chain(&self.effect.result).chain(self.effect.after.iter().flatten())
    }
}

fn steps(sample: &Sample, tally: &Tally) -> usize {
    let cells: usize = sample.data().map(|data| data.cells() + data.objects()).sum();
    // Compiled code cannot be counted, so it is taken to work on all pairs.
    let unseen = if tally.calls_compiled_code { sample.made.n.saturating_pow(2) / 10 } else { 0 };
    let counted =
        if tally.branches.is_some() { tally.steps } else { tally.steps.max(MOST_STEPS_WHEN_SMALL) };
    counted + unseen + STEPS_PER_CELL * cells
}

fn ensure_repeatable(first: &Effect, second: &Effect) -> Result<(), Unusable> {
    if first.fingerprint != second.fingerprint {
        return Err(Unusable::because(INPUTS_VARY));
    }
    if (&first.result, &first.after) != (&second.result, &second.after) {
        return Err(Unusable::because(
            "The loop gave two different answers for the same input. If it is random, draw the \
             random numbers in `inputs`, and pass them as an array.",
        ));
    }
    Ok(())
}
