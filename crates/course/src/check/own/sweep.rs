//! Times the loop and its candidates as n grows. It compares nothing, so it changes no verdict.

use std::time::{Duration, Instant};

use super::scaling::{Curve, extrapolate};
use super::{Candidate, Reference};
use crate::protocol::{Batch, Cost, Failed, Made, Who};
use crate::runner::{Build, NotRun};

/// A function is left behind before measuring it at one size would take this share of the budget.
const SHARE_PER_SIZE: f64 = 1.0 / 8.0;
const MOST_PEAK_BYTES: f64 = 600e6;
const MOST_INPUT_BYTES: f64 = 40e6;
/// A number in an array, and what a Python object takes beyond that.
const BYTES_PER_CELL: usize = 8;
const BYTES_PER_OBJECT: usize = 32;
/// While every call is quicker than this, n grows in larger steps.
const QUICK_SECONDS: f64 = 3e-4;

/// One function in the race.
pub struct Entrant<'a> {
    /// `None` stands for the loop.
    candidate: Option<&'a mut Candidate>,
    pub curve: Curve,
    /// Measuring the last size took as long as this many calls. Counting memory is slow.
    calls_per_size: f64,
    is_running: bool,
    /// The n at which it, or the function `inputs`, failed.
    pub failure: Option<(usize, Failed)>,
}

impl<'a> Entrant<'a> {
    pub fn new(label: &str, candidate: Option<&'a mut Candidate>) -> Entrant<'a> {
        let curve = Curve { label: label.into(), points: Vec::new() };
        Entrant { candidate, curve, calls_per_size: 1.0, is_running: true, failure: None }
    }

    fn expected_effort(&self, n: usize) -> f64 {
        self.calls_per_size * self.curve.predict(n).seconds
    }

    fn measure(
        &mut self,
        reference: &mut Reference,
        made: Made,
    ) -> Result<Result<Cost, Failed>, String> {
        let changes_inputs = reference.changes_inputs();
        let Some(candidate) = &mut self.candidate else {
            return reference.ask(|batch| batch.cost(Who::Loop, made, changes_inputs));
        };
        let inputs = match candidate.new_inputs(reference, made)? {
            Ok(inputs) => inputs,
            Err(failed) => return Ok(Err(failed)),
        };
        let mut batch = Batch::default();
        let job = batch.cost(Who::Yours, inputs, changes_inputs);
        match candidate.run(Build::Optimised, &batch) {
            Ok(replies) => Ok(replies.get(job)),
            Err(NotRun::Trouble(message)) => Err(message),
            Err(_) => Ok(Err(Failed::Garbled)),
        }
    }
}

/// Doubles n until the budget ends, or takes the user's own sizes. `announce` hears of each n.
pub fn run(
    reference: &mut Reference,
    entrants: &mut [Entrant],
    budget: Duration,
    announce: &mut dyn FnMut(usize),
) -> Result<(), String> {
    if let Some(sizes) = reference.purpose.sizes.clone() {
        return sizes.into_iter().try_for_each(|n| measure_all(reference, entrants, n, announce));
    }
    let deadline = Instant::now() + budget;
    let input_bytes = input_bytes(reference);
    let mut n = reference.samples.all[0].made.n.max(4);
    while n < 1 << 40 && extrapolate(&input_bytes, n, 0.0) <= MOST_INPUT_BYTES {
        for entrant in &mut *entrants {
            entrant.is_running &= entrant.expected_effort(n)
                < SHARE_PER_SIZE * budget.as_secs_f64()
                && entrant.curve.predict(n).bytes < MOST_PEAK_BYTES;
        }
        let running = || entrants.iter().filter(|entrant| entrant.is_running);
        let effort =
            Duration::from_secs_f64(running().map(|entrant| entrant.expected_effort(n)).sum());
        if running().next().is_none() || Instant::now() + effort > deadline {
            break;
        }
        measure_all(reference, entrants, n, announce)?;
        let is_quick = |Entrant { curve, .. }: &Entrant| {
            curve.at(n).is_none_or(|cost| cost.seconds < QUICK_SECONDS && curve.points.len() > 2)
        };
        n *= if entrants.iter().all(is_quick) { 4 } else { 2 };
    }
    Ok(())
}

fn measure_all(
    reference: &mut Reference,
    entrants: &mut [Entrant],
    n: usize,
    announce: &mut dyn FnMut(usize),
) -> Result<(), String> {
    announce(n);
    for entrant in entrants.iter_mut().filter(|entrant| entrant.is_running) {
        let start = Instant::now();
        match entrant.measure(reference, Made { n, seed: n as u64 })? {
            Ok(cost) => {
                entrant.curve.points.push((n, cost));
                entrant.calls_per_size =
                    (start.elapsed().as_secs_f64() / cost.seconds).clamp(1.0, 50.0);
            }
            Err(failed) => (entrant.is_running, entrant.failure) = (false, Some((n, failed))),
        }
    }
    Ok(())
}

/// The size of the inputs at each n that has a sample.
fn input_bytes(reference: &Reference) -> Vec<(usize, f64)> {
    let mut sizes = Vec::from_iter(reference.samples.all.iter().map(|sample| {
        let inputs = sample.given.inputs.iter().map(|input| &input.data);
        let bytes =
            inputs.map(|data| BYTES_PER_CELL * data.cells() + BYTES_PER_OBJECT * data.objects());
        (sample.made.n, bytes.sum::<usize>() as f64)
    }));
    sizes.dedup_by_key(|&mut (n, _)| n);
    sizes
}
