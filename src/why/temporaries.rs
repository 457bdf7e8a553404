//! What does `slices` pay for making a whole array at each `+`?

use ndarray::Array2;

use super::{Experiment, both_in, race, soup};
use crate::field::{as_slice, as_slice_mut};

/// Where each of the eight views starts in the padded field.
pub const EIGHT: [(usize, usize); 8] =
    [(0, 0), (0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1), (2, 2)];

fn before(padded: &Array2<u8>) -> Array2<u8> {
    let (h, w) = (padded.nrows() - 2, padded.ncols() - 2);
    let mut n = Array2::zeros((h, w));
    for (down, right) in EIGHT {
        for r in 0..h {
            let view = &as_slice(padded.row(r + down))[right..][..w];
            for (c, n) in as_slice_mut(n.row_mut(r))[..w].iter_mut().enumerate() {
                *n += view[c];
            }
        }
    }
    n
}

fn after(padded: &Array2<u8>) -> Array2<u8> {
    let (h, w) = (padded.nrows() - 2, padded.ncols() - 2);
    let mut n = Array2::zeros((h, w));
    for r in 0..h {
        let views = EIGHT.map(|(down, right)| &as_slice(padded.row(r + down))[right..][..w]);
        for (c, n) in as_slice_mut(n.row_mut(r))[..w].iter_mut().enumerate() {
            for view in views {
                *n += view[c];
            }
        }
    }
    n
}

pub const EXPERIMENT: Experiment = Experiment {
    name: "temporaries",
    change: "one pass in place of eight",
    input: "the neighbour sum of a 2000x2000 field",
    functions: both_in(include_str!("temporaries.rs")),
    if_faster: "Adding whole arrays stores the sum so far after every +, and loads it again for the \
        next. In one pass that sum stays in a register. This is the price of the array \
        notation, in numpy too.",
    if_same: "On this machine the extra passes cost little at this size.",
    race: |clock| {
        let field = soup(2000);
        race::equal(clock, before as fn(&_) -> _, after, |sum| sum(field.padded_array()))
    },
};
