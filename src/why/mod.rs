//! Experiments about speed. Each times two short functions that differ in one thing.
//!
//! An experiment is one file. Its functions are called `before` and `after`, unless one of them is
//! a rung's own. Both sentences about the result are written in advance, and the timing picks one.

pub mod command;
mod race;
mod report;

mod bits_blocking;
mod bits_threads;
mod bits_vectors;
mod bounds_checks;
mod cache;
mod circuit;
mod conditional_store;
mod early_exit;
mod element_width;
mod float_sum;
mod folding;
mod fused_blocking;
mod fused_vectors;
mod memory_order;
mod one_bit;
mod row_slices;
mod shared_sums;
mod short_circuit;
mod temporaries;
mod vector_width;
mod zip_short_circuit;

use ndarray::Array2;

use crate::methods::with_two_buffers;
use crate::tools::timing::Clock;
use crate::{Field, ReadOptions, demos};
use race::Outcome;
pub use race::{Effect, Measurement};

/// In the order of the ladder. It is private, since a `const` is compiled by the crate that uses it,
/// and that crate may not be optimised.
const EXPERIMENTS: &[Experiment] = &[
    short_circuit::EXPERIMENT,
    bounds_checks::EXPERIMENT,
    row_slices::EXPERIMENT,
    zip_short_circuit::EXPERIMENT,
    conditional_store::EXPERIMENT,
    early_exit::EXPERIMENT,
    float_sum::EXPERIMENT,
    temporaries::EXPERIMENT,
    element_width::EXPERIMENT,
    vector_width::EXPERIMENT,
    memory_order::EXPERIMENT,
    cache::EXPERIMENT,
    shared_sums::EXPERIMENT,
    fused_blocking::EXPERIMENT,
    fused_vectors::EXPERIMENT,
    one_bit::EXPERIMENT,
    folding::EXPERIMENT,
    circuit::EXPERIMENT,
    bits_vectors::EXPERIMENT,
    bits_blocking::EXPERIMENT,
    bits_threads::EXPERIMENT,
];

pub struct Experiment {
    pub name: &'static str,
    /// The one thing that differs, in a few words.
    pub change: &'static str,
    /// What both functions are timed on.
    pub input: &'static str,
    /// Before, then after.
    pub functions: [Function; 2],
    if_faster: &'static str,
    if_same: &'static str,
    race: fn(Clock) -> Outcome,
}

impl Experiment {
    pub fn run(&self, clock: Clock) -> Outcome {
        (self.race)(clock)
    }

    /// What the student may conclude from this effect.
    pub fn lesson(&self, effect: Effect) -> &'static str {
        match effect {
            Effect::Faster => self.if_faster,
            Effect::Same => self.if_same,
            Effect::Slower => "On this machine the change does harm, so it is no cure here.",
            Effect::Unclear => "Other programs may be using the machine. Run the experiment again.",
        }
    }
}

/// A function, with the text of the file that it was compiled from.
pub struct Function {
    file: &'static str,
    name: &'static str,
}

impl Function {
    /// Its lines. It is called `work` there, because two names would be a second difference.
    pub fn source(&self) -> String {
        let opening = format!("fn {}(", self.name);
        let (_, rest) = self.file.split_once(&opening).expect("the function is in its file");
        let (body, _) = rest.split_once("\n}\n").expect("a function ends at the left margin");
        format!("fn work({body}\n}}\n")
    }
}

/// The functions `before` and `after` of one file.
const fn both_in(file: &'static str) -> [Function; 2] {
    [Function { file, name: "before" }, Function { file, name: "after" }]
}

const LOOPS: Function = Function { file: include_str!("../methods/loops.rs"), name: "step" };

/// What `race_steps` does.
const THE_PROBLEM: &str = "100 generations of a 600x600 field";

/// Writes the generation after its first argument into its second.
type Step = fn(&Array2<u8>, &mut Array2<u8>);

fn race_steps(clock: Clock, [before, after]: [Step; 2]) -> Outcome {
    let start = soup(600);
    let evolve = |step| {
        let mut padded = start.padded_array().clone();
        with_two_buffers(&mut padded, 100, &mut |_| true, step);
        padded
    };
    race::equal(clock, before, after, evolve)
}

/// Races two functions that each advance a square field by `k` generations.
fn race_evolving(
    clock: Clock,
    [before, after]: [fn(&mut Field, usize); 2],
    side: usize,
    k: usize,
) -> Outcome {
    race::on_copies(clock, before, after, &soup(side), |evolve, field| evolve(field, k))
}

/// A square field, half alive.
fn soup(side: usize) -> Field {
    demos::soup((side, side), 0, &ReadOptions::default())
        .expect("the size is within the limit")
        .field
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// Every run of `veclife why` compares the other pairs, and CI makes such a run.
    #[test]
    fn the_unsafe_loop_agrees_with_its_safe_twin() {
        // Each look at this clock takes a minute, so there is only one round.
        let now = Cell::new(0.0);
        assert!(bounds_checks::EXPERIMENT.run(&|| now.replace(now.get() + 60.0)).is_ok());
    }
}
