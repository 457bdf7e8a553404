//! Timing the rungs against each other.

use crate::methods::Progress;
use crate::{EvolveOptions, Field, Method};

/// Seconds since some fixed moment. The caller brings it, because a browser has its own.
pub type Clock<'a> = &'a dyn Fn() -> f64;

/// Unless a number of rounds is given, no round starts that would end after this.
const BUDGET_SECONDS: f64 = 6.0;
const MOST_ROUNDS: usize = 15;

pub struct Timing {
    pub method: Method,
    pub instruction_set: &'static str,
    pub threads: usize,
    /// One for each round.
    pub seconds: Vec<f64>,
}

impl Timing {
    pub fn median(&self) -> f64 {
        median(&self.seconds)
    }
}

/// There is at least one value.
pub fn median(values: &[f64]) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    (sorted[(sorted.len() - 1) / 2] + sorted[sorted.len() / 2]) / 2.0
}

pub struct Benchmark {
    pub size: (usize, usize),
    pub generations: usize,
    pub population: usize,
    pub timings: Vec<Timing>,
}

impl Benchmark {
    pub fn updates_per_second(&self, timing: &Timing) -> f64 {
        (self.size.0 * self.size.1) as f64 * self.generations as f64 / timing.median()
    }

    /// Against the first method timed.
    pub fn speed_up(&self, timing: &Timing) -> f64 {
        self.timings[0].median() / timing.median()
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
    /// Each round runs every method once, so that a noisy moment hits them all alike.
    /// The error is a method whose field differs from the first method's.
    pub fn run(&self, clock: Clock, progress: Progress) -> Result<Benchmark, Method> {
        let Contest { start, k, .. } = *self;
        let options = |method| EvolveOptions::default().method(method).threads(self.threads);
        let untimed = |&method: &Method| {
            let (instruction_set, threads) = options(method).resources(start.dim(), k);
            Timing { method, instruction_set, threads, seconds: Vec::new() }
        };
        let mut timings: Vec<Timing> = self.methods.iter().map(untimed).collect();
        let mut answer: Option<Field> = None;
        let began = clock();
        for round in 1..=self.rounds.unwrap_or(MOST_ROUNDS) {
            for (index, timing) in timings.iter_mut().enumerate() {
                let mut field = start.clone();
                let started = clock();
                field.evolve_reporting(k, options(timing.method), &|done| {
                    progress(index * k + done)
                });
                // A clock may not tick during a tiny run, and rates divide by this.
                timing.seconds.push((clock() - started).max(1e-9));
                match &answer {
                    Some(answer) if *answer != field => return Err(timing.method),
                    Some(_) => {}
                    None => answer = Some(field),
                }
            }
            let after_another = (clock() - began) * (1.0 + 1.0 / round as f64);
            if self.rounds.is_none() && after_another > BUDGET_SECONDS {
                break;
            }
        }
        let population = answer.map_or(0, |field| field.population());
        Ok(Benchmark { size: start.dim(), generations: k, population, timings })
    }
}
