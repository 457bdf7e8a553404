//! What makes `loops` slow?

use ndarray::Array2;

use super::{Experiment, Function, LOOPS, race_steps};
use crate::methods::loops;

#[rustfmt::skip]
pub fn after(old: &Array2<u8>, new: &mut Array2<u8>) {
    let (rows, columns) = old.dim();
    for r in 1..rows - 1 {
        for c in 1..columns - 1 {
            let n = old[[r - 1, c - 1]] + old[[r - 1, c]] + old[[r - 1, c + 1]]
                  + old[[r, c - 1]]                       + old[[r, c + 1]]
                  + old[[r + 1, c - 1]] + old[[r + 1, c]] + old[[r + 1, c + 1]];
            new[[r, c]] = u8::from((n == 3) | ((n == 2) & (old[[r, c]] == 1)));
        }
    }
}

pub const AFTER: Function = Function { file: include_str!("short_circuit.rs"), name: "after" };

pub const EXPERIMENT: Experiment = Experiment {
    name: "short-circuit",
    change: "| and & in place of || and &&",
    input: super::THE_PROBLEM,
    functions: [LOOPS, AFTER],
    if_faster: "|| and && may skip their right side, and here that side reads the array, so each \
        cell needs a branch. | and & always do both sides, so every cell does the same work \
        and the compiler can do many cells at once.",
    if_same: "This compiler treats both forms alike, so here the short circuit is not what makes \
        the loop slow.",
    race: |clock| race_steps(clock, [loops::step, after]),
};
