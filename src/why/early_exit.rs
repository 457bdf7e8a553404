//! Is it faster to stop a search at the first hit?

use std::hint::black_box;

use super::{Experiment, both_in, race, soup};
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
    if_faster: "With the break, each cell decides whether the next one is read. Without it the \
        compiler tests many cells at once. That wins when the value is usually absent, as in \
        a check of input.",
    if_same: "This compiler does as well with the break as without it.",
    race: |clock| {
        let field = soup(600);
        let cells = as_slice(field.padded());
        race::equal(clock, before as fn(&[u8]) -> bool, after, |search| search(black_box(cells)))
    },
};
