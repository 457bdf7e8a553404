//! What does `slices` pay for making a whole array at each `+`?

use ndarray::Array2;

use super::{Cause, Experiment, both_in, race};
use crate::field::{as_slice, as_slice_mut};

/// Where each of the eight views starts in the padded field.
pub const EIGHT: [(usize, usize); 8] =
    [(0, 0), (0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1), (2, 2)];

fn before(padded: &Array2<u8>, n: &mut Array2<u8>) {
    let (h, w) = n.dim();
    n.fill(0);
    for (down, right) in EIGHT {
        for r in 0..h {
            let view = &as_slice(padded.row(r + down))[right..][..w];
            for (c, n) in as_slice_mut(n.row_mut(r))[..w].iter_mut().enumerate() {
                *n += view[c];
            }
        }
    }
}

fn after(padded: &Array2<u8>, n: &mut Array2<u8>) {
    let (h, w) = n.dim();
    for r in 0..h {
        let views = EIGHT.map(|(down, right)| &as_slice(padded.row(r + down))[right..][..w]);
        for (c, n) in as_slice_mut(n.row_mut(r))[..w].iter_mut().enumerate() {
            *n = views.iter().map(|view| view[c]).sum();
        }
    }
}

pub const EXPERIMENT: Experiment = Experiment {
    name: "temporaries",
    change: "one pass in place of eight",
    input: "the neighbour sum of a 600x600 field",
    functions: both_in(include_str!("temporaries.rs")),
    causes: &[Cause::LessWork],
    if_faster: "Adding whole arrays stores the sum so far after every +, and loads it again \
        for the next. One pass stores each sum only once, so it needs fewer instructions. This is \
        the price of the array notation.",
    if_same: "On this machine the extra passes cost little at this size.",
    race: |trial| {
        let field = trial.field(trial.size((600, 600), (16, 600)));
        let (padded, n) = (field.padded_array(), Array2::zeros(field.dim()));
        race::on_copies(trial, before as fn(&_, &mut _), after, &n, |sum, n| sum(padded, n))
    },
};
