//! Is it faster to stop a search at the first hit?

use std::hint::black_box;

use super::{Cause, Experiment, both_in, race};
use crate::field::as_slice;

fn before(cells: &[u8]) -> bool {
    let mut found = false;
    for &cell in cells {
        found |= cell > 1;
        if found {
            break;
        }
    }
    found
}

fn after(cells: &[u8]) -> bool {
    let mut found = false;
    for &cell in cells {
        found |= cell > 1;
    }
    found
}

pub const EXPERIMENT: Experiment = Experiment {
    name: "early-exit",
    change: "no `break` in a search",
    input: "a search of 600x600 cells for a value above 1, which is not there",
    functions: both_in(include_str!("early_exit.rs")),
    causes: &[Cause::Vectors, Cause::LessWork],
    if_faster: "With the break, each cell decides whether the next one is read. Without it the \
        compiler tests many cells at once. It also saves the instructions that ask, after each \
        cell, whether to stop. That wins when the value is usually absent, as in a check of \
        input.",
    if_same: "This compiler does as well with the break as without it.",
    race: |trial| {
        let field = trial.field((600, 600));
        let cells = as_slice(field.padded());
        race::equal(trial, before as fn(&[u8]) -> bool, after, |search| search(black_box(cells)))
    },
};
