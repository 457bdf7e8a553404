//! What does numpy's default integer type cost?

use std::hint::black_box;

use ndarray::{Array2, s};

use super::temporaries::EIGHT;
use super::{Experiment, both_in, race, soup};

fn before(padded: &Array2<i64>) -> Array2<i64> {
    let (h, w) = (padded.nrows() - 2, padded.ncols() - 2);
    let mut n = Array2::zeros((h, w));
    for (r, c) in EIGHT {
        n += &padded.slice(s![r..r + h, c..c + w]);
    }
    n
}

fn after(padded: &Array2<u8>) -> Array2<u8> {
    let (h, w) = (padded.nrows() - 2, padded.ncols() - 2);
    let mut n = Array2::zeros((h, w));
    for (r, c) in EIGHT {
        n += &padded.slice(s![r..r + h, c..c + w]);
    }
    n
}

pub const EXPERIMENT: Experiment = Experiment {
    name: "element-width",
    change: "u8 in place of i64",
    input: "the neighbour sum of a 600x600 field",
    functions: both_in(include_str!("element_width.rs")),
    if_faster: "A vector has a fixed number of bytes, and so does a cache. Both hold eight times as \
        many u8 as i64. Use the smallest type that holds every value.",
    if_same: "The smaller type gains nothing here. Is the build optimised?",
    race: |clock| {
        let narrow = soup(600).padded_array().clone();
        let wide = narrow.mapv(i64::from);
        let same = |wide: &Array2<i64>, narrow: &Array2<u8>| wide == narrow.mapv(i64::from);
        let (before, after) = black_box((before as fn(&_) -> _, after as fn(&_) -> _));
        race::agreeing(clock, || before(&wide), || after(&narrow), same)
    },
};
