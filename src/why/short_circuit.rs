//! What makes `loops` slow?
//!
//! It does not help to read the cell into a variable first: the compiler moves that read back
//! behind the branch. To test the cell first does help here, but not in every loop.

use ndarray::Array2;

use super::{Cause, Experiment, Function, LOOPS, race_steps};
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
    causes: &[Cause::Vectors, Cause::Branches],
    if_faster: "With || and &&, this loop may skip reading the cell, and the compiler keeps that \
        branch. That stops it from doing many cells at once. The CPU must also guess each \
        branch, and on a random field it often guesses wrong. With | and & there is no branch.",
    if_same: "This compiler treats both forms alike, so here the short circuit is not what makes \
        the loop slow.",
    race: |trial| race_steps(trial, [loops::step, after]),
};
