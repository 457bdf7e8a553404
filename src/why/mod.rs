//! Experiments about speed. Each times two short functions that differ in one thing.
//!
//! An experiment is one file. Its functions are called `before` and `after`, unless one of them is
//! a rung's own. Both sentences about the result are written in advance, and the timing picks one.
//! Each cause that they name has a control: see `trial`.
//!
//! To add one, copy a file, and add it to `EXPERIMENTS` and to the table in docs/performance.md.
//! Read the assembly of both functions, because the compiler may have changed more than your one
//! thing. Then list its `causes`, and run `python notebooks/controls.py NAME`.

pub mod command;
mod race;
mod report;
mod trial;

mod bounds_checks;
mod cache;
mod circuit;
mod conditional_store;
mod early_exit;
mod element_width;
mod float_sum;
mod folding;
mod memory_order;
mod one_bit;
mod row_slices;
mod shared_sums;
mod short_circuit;
mod temporaries;
mod threads;
mod vector_width;
mod zip_short_circuit;
mod zip_three_arrays;

use ndarray::Array2;

use crate::methods::with_two_buffers;
use race::{Effect, Measurement, Outcome};
use trial::{Cause, Trial};

/// In the order of the ladder. It is private, since a `const` is compiled by the crate that uses it,
/// and that crate may not be optimised.
const EXPERIMENTS: &[Experiment] = &[
    short_circuit::EXPERIMENT,
    bounds_checks::EXPERIMENT,
    row_slices::EXPERIMENT,
    zip_short_circuit::EXPERIMENT,
    zip_three_arrays::EXPERIMENT,
    conditional_store::EXPERIMENT,
    early_exit::EXPERIMENT,
    float_sum::EXPERIMENT,
    temporaries::EXPERIMENT,
    element_width::EXPERIMENT,
    vector_width::EXPERIMENT,
    memory_order::EXPERIMENT,
    cache::EXPERIMENT,
    shared_sums::EXPERIMENT,
    one_bit::EXPERIMENT,
    folding::EXPERIMENT,
    circuit::EXPERIMENT,
    threads::EXPERIMENT,
];

pub struct Experiment {
    pub name: &'static str,
    /// The one thing that differs, in a few words.
    pub change: &'static str,
    /// What both functions are timed on.
    pub input: &'static str,
    /// Before, then after.
    pub functions: [Function; 2],
    /// What makes `after` faster. It is empty if no gain is expected.
    causes: &'static [Cause],
    if_faster: &'static str,
    if_same: &'static str,
    race: fn(Trial) -> Outcome,
}

impl Experiment {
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
    /// Its lines, with a `target_feature` if it has one. It is called `work` there, because two
    /// names would be a second difference.
    pub fn source(&self) -> String {
        let opening = format!("fn {}(", self.name);
        let (above, rest) = self.file.split_once(&opening).expect("the function is in its file");
        let (body, _) = rest.split_once("\n}\n").expect("a function ends at the left margin");
        let feature = above.lines().last().filter(|line| line.contains("target_feature"));
        format!("{}fn work({body}\n}}\n", feature.map_or(String::new(), |line| format!("{line}\n")))
    }
}

/// The functions `before` and `after` of one file.
const fn both_in(file: &'static str) -> [Function; 2] {
    [Function { file, name: "before" }, Function { file, name: "after" }]
}

const LOOPS: Function = Function { file: include_str!("../methods/loops.rs"), name: "step" };
const ROWS: Function = Function { file: include_str!("../methods/rows.rs"), name: "step" };

/// What `race_steps` does.
const THE_PROBLEM: &str = "100 generations of a 600x600 field";

/// Writes the generation after its first argument into its second.
type Step = fn(&Array2<u8>, &mut Array2<u8>);

fn race_steps(trial: Trial, [before, after]: [Step; 2]) -> Outcome {
    let start = trial.field((600, 600));
    race::equal(trial, before, after, |step| evolved(start.padded_array(), step))
}

fn evolved<T: Clone + Default>(
    start: &Array2<T>,
    step: impl Fn(&Array2<T>, &mut Array2<T>),
) -> Array2<T> {
    let mut padded = start.clone();
    with_two_buffers(&mut padded, 100, &mut |_| true, step);
    padded
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// Every run of `veclife why` compares the other pairs, and CI makes such a run.
    #[test]
    fn the_unsafe_functions_agree_with_their_safe_twins() {
        // Each look at this clock takes a minute, so there is only one round.
        let now = Cell::new(0.0);
        let trial = Trial { clock: &|| now.replace(now.get() + 60.0), without: &[] };
        assert!((bounds_checks::EXPERIMENT.race)(trial).is_ok());
        assert!((vector_width::EXPERIMENT.race)(trial).is_ok());
    }
}
