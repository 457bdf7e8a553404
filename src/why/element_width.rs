//! What does numpy's default integer type cost?

use std::hint::black_box;

use ndarray::{Array2, s};

use super::temporaries::EIGHT;
use super::{Cause, Experiment, both_in, race};

fn before(padded: &Array2<i64>, n: &mut Array2<i64>) {
    let (h, w) = n.dim();
    n.fill(0);
    for (r, c) in EIGHT {
        *n += &padded.slice(s![r..r + h, c..c + w]);
    }
}

fn after(padded: &Array2<u8>, n: &mut Array2<u8>) {
    let (h, w) = n.dim();
    n.fill(0);
    for (r, c) in EIGHT {
        *n += &padded.slice(s![r..r + h, c..c + w]);
    }
}

pub const EXPERIMENT: Experiment = Experiment {
    name: "element-width",
    change: "u8 in place of i64",
    input: "the neighbour sum of a 24x600 field, which is small enough to stay in the cache",
    functions: both_in(include_str!("element_width.rs")),
    causes: &[Cause::Vectors],
    if_faster: "A vector has a fixed number of bytes, so it holds eight times as many u8 as i64. Use \
        the smallest type that holds every value.",
    if_same: "The smaller type gains nothing here. Is the build optimised?",
    race: |trial| {
        let field = trial.field((24, 600));
        let (narrow, wide) = (field.padded_array(), &field.padded().mapv(i64::from));
        let (mut n, mut wide_n) = (Array2::zeros(field.dim()), Array2::zeros(field.dim()));
        let (before, after) = black_box((before as fn(&_, &mut _), after as fn(&_, &mut _)));
        let times = race::measure(
            trial,
            [&mut || before(wide, &mut wide_n), &mut || after(narrow, &mut n)],
        );
        times.provided(wide_n == n.mapv(i64::from))
    },
};
