//! A common belief: bounds checks are what makes `loops` slow.

use ndarray::Array2;

use super::{Experiment, Function, LOOPS, race_steps};
use crate::methods::loops;

/// Its safe twin is `loops::step`, which it is raced against and compared with.
#[rustfmt::skip]
fn after(old: &Array2<u8>, new: &mut Array2<u8>) {
    let (rows, columns) = old.dim();
    assert!(new.dim() == old.dim() && rows > 0 && columns > 0);
    for r in 1..rows - 1 {
        for c in 1..columns - 1 {
            // SAFETY: no index is more than one step from a cell that is inside the border.
            unsafe {
            let n = old.uget([r - 1, c - 1]) + old.uget([r - 1, c]) + old.uget([r - 1, c + 1])
                  + old.uget([r, c - 1])                            + old.uget([r, c + 1])
                  + old.uget([r + 1, c - 1]) + old.uget([r + 1, c]) + old.uget([r + 1, c + 1]);
            *new.uget_mut([r, c]) = u8::from(n == 3 || (n == 2 && *old.uget([r, c]) == 1));
            }
        }
    }
}

pub const EXPERIMENT: Experiment = Experiment {
    name: "bounds-checks",
    change: "no bounds checks in `loops`",
    input: super::THE_PROBLEM,
    functions: [LOOPS, Function { file: include_str!("bounds_checks.rs"), name: "after" }],
    causes: &[],
    if_faster: "On this machine the checks have a cost. Compare it with the gain in `veclife why \
        short-circuit`, which keeps every check and needs no unsafe code.",
    if_same: "Many people blame the bounds checks, but the loop is about as slow without them. \
        `veclife why short-circuit` keeps every check and changes something else.",
    race: |trial| race_steps(trial, [loops::step, after]),
};
