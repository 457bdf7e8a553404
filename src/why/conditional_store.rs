//! Is it faster to write only the cells that change?

use ndarray::{Array2, ArrayViewMut2, Zip};

use super::zip_short_circuit::{RULE, RULE_INPUT, race_rule};
use super::{Cause, Experiment, Function};

fn before(alive: ArrayViewMut2<u8>, n: &Array2<u8>) {
    Zip::from(alive).and(n).for_each(|alive, &n| {
        if n != 2 {
            *alive = u8::from(n == 3);
        }
    });
}

pub const EXPERIMENT: Experiment = Experiment {
    name: "conditional-store",
    change: "no `if` around the store",
    input: RULE_INPUT,
    functions: [Function { file: include_str!("conditional_store.rs"), name: "before" }, RULE],
    causes: &[Cause::Vectors, Cause::Branches],
    if_faster: "A vector store writes all of its cells, so the compiler cannot use one where \
        some cells must not be written. The `if` is also a branch that the CPU often guesses \
        wrong. It is faster to write every cell, even with its old value.",
    if_same: "Here the `if` costs little. Some CPUs have a store that can leave out chosen cells.",
    race: |trial| race_rule(trial, before),
};
