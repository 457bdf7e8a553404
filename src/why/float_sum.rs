//! Why does the compiler not vectorise a sum of floats?

use std::hint::black_box;

use approx::relative_eq;
use veclife_common::random::Random;

use super::{Cause, Experiment, both_in, race};

fn before(values: &[f32]) -> f32 {
    const TOTALS: usize = 1;
    let mut totals = [0.0; TOTALS];
    let (chunks, rest) = values.as_chunks::<TOTALS>();
    for chunk in chunks {
        for i in 0..TOTALS {
            totals[i] += chunk[i];
        }
    }
    totals.iter().chain(rest).sum()
}

fn after(values: &[f32]) -> f32 {
    const TOTALS: usize = 16;
    let mut totals = [0.0; TOTALS];
    let (chunks, rest) = values.as_chunks::<TOTALS>();
    for chunk in chunks {
        for i in 0..TOTALS {
            totals[i] += chunk[i];
        }
    }
    totals.iter().chain(rest).sum()
}

pub const EXPERIMENT: Experiment = Experiment {
    name: "float-sum",
    change: "16 running totals, not one",
    input: "the sum of 100,000 floats; the answers are compared with approx",
    functions: both_in(include_str!("float_sum.rs")),
    causes: &[Cause::Vectors, Cause::Waiting],
    if_faster: "Floats added in another order round differently, so the compiler must keep \
        your order, and each addition waits for the one before. 16 totals do not wait for each \
        other. That alone is a large gain, even with no vectors. Then the compiler puts several \
        totals into each vector, which is a second gain.",
    if_same: "Several totals gain nothing on this machine. Is the build optimised?",
    race: |trial| {
        let mut random = Random::new(0);
        let values: Vec<f32> = (0..100_000).map(|_| random.fraction() as f32).collect();
        let close = |one: &f32, several: &f32| relative_eq!(one, several, max_relative = 1e-4);
        // The CPU can work on several short sums at once, so in them nothing has to wait.
        let run = if trial.lacks(Cause::Waiting) { 32 } else { values.len() };
        let sum = |sum: fn(&[f32]) -> f32| values.chunks(run).map(black_box(sum)).sum();
        race::agreeing(trial, || sum(before), || sum(after), close)
    },
};
