//! Timing the rungs against each other.

#[cfg(feature = "cli")]
pub(crate) mod command;
#[cfg(feature = "cli")]
mod report;

use super::timing::{Clock, in_turn, median, seconds};
use crate::methods::KeepGoing;
use crate::{EvolveOptions, Field, Method};

/// Unless a number of rounds is given, no round starts that would end after this.
const BUDGET_SECONDS: f64 = 6.0;
const MOST_ROUNDS: usize = 15;

pub struct Timing {
    pub method: Method,
    pub instruction_set: &'static str,
    pub threads: usize,
    /// One for each round.
    pub seconds: Vec<f64>,
    pub median: f64,
}

pub struct Benchmark {
    pub size: (usize, usize),
    pub generations: usize,
    pub population: usize,
    pub timings: Vec<Timing>,
}

impl Benchmark {
    pub fn updates_per_second(&self, timing: &Timing) -> f64 {
        (self.size.0 * self.size.1) as f64 * self.generations as f64 / timing.median
    }

    /// Against the first method timed.
    pub fn speed_up(&self, timing: &Timing) -> f64 {
        self.timings[0].median / timing.median
    }
}

/// What to time. There is at least one method.
pub struct Contest<'a> {
    pub start: &'a Field,
    pub k: usize,
    pub methods: &'a [Method],
    pub threads: usize,
    pub rounds: Option<usize>,
}

impl Contest<'_> {
    /// The error is a method whose field differs from the first method's.
    pub fn run(&self, clock: Clock, progress: KeepGoing) -> Result<Benchmark, Method> {
        let Contest { start, k, methods, .. } = *self;
        let options = |method| EvolveOptions::default().method(method).threads(self.threads);
        let (mut answer, mut outlier) = (None::<Field>, None);
        let mut lap = |index: usize| {
            let (mut field, method) = (start.clone(), methods[index]);
            let progress = &mut |done| progress(index * k + done);
            let seconds = seconds(clock, || field.evolve_while(k, options(method), progress));
            match &answer {
                Some(answer) => outlier = outlier.or((*answer != field).then_some(method)),
                None => answer = Some(field),
            }
            seconds
        };
        let is_enough = |round, seconds: f64| match self.rounds {
            Some(rounds) => round == rounds,
            None => round == MOST_ROUNDS || seconds * (1.0 + 1.0 / round as f64) > BUDGET_SECONDS,
        };
        let laps = in_turn(clock, methods.len(), &mut lap, &is_enough);
        let timing = |(&method, seconds): (_, Vec<f64>)| {
            let (instruction_set, threads) = options(method).resources(start.dim(), k);
            Timing { method, instruction_set, threads, median: median(&seconds), seconds }
        };
        let timings = methods.iter().zip(laps).map(timing).collect();
        let population = answer.map_or(0, |field| field.population());
        outlier
            .map_or(Ok(Benchmark { size: start.dim(), generations: k, population, timings }), Err)
    }
}
