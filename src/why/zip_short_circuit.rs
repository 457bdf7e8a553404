//! Does the short circuit also slow down the rule of `slices`?

use ndarray::{Array2, ArrayViewMut2, Zip, s};

use super::race::{self, Outcome};
use super::{Experiment, Function, Trial};
use crate::slices;

fn before(alive: ArrayViewMut2<u8>, n: &Array2<u8>) {
    Zip::from(alive).and(n).for_each(|alive, &n| {
        *alive = u8::from((n == 3) || ((n == 2) && (*alive == 1)));
    });
}

pub const RULE: Function = Function { file: include_str!("../slices.rs"), name: "rule" };
pub const RULE_INPUT: &str = "the rule alone, 20 times on a 600x600 field";

/// Races another way to write the rule against `slices::rule`.
pub fn race_rule(trial: Trial, before: fn(ArrayViewMut2<u8>, &Array2<u8>)) -> Outcome {
    let start = trial.field((600, 600));
    let n = slices::neighbours(start.padded_array());
    race::equal(trial, before, slices::rule, |rule| {
        let mut padded = start.padded_array().clone();
        (0..20).for_each(|_| rule(padded.slice_mut(s![1..-1, 1..-1]), &n));
        padded
    })
}

pub const EXPERIMENT: Experiment = Experiment {
    name: "zip-short-circuit",
    change: "| and &, in the Zip of `slices`",
    input: RULE_INPUT,
    functions: [Function { file: include_str!("zip_short_circuit.rs"), name: "before" }, RULE],
    causes: &[],
    if_faster: "With this compiler the short circuit has a cost inside this Zip too.",
    if_same: "The compiler vectorises this one Zip, which writes `alive` in place, in spite of the \
        short circuit. Do not count on that: see `veclife why zip-three-arrays`.",
    race: |trial| race_rule(trial, before),
};
