//! The first idea of `bits`: fold the field, so that no word has to be shifted.

use std::hint::black_box;

use ndarray::{Array2, s};

use super::{Cause, Experiment, both_in, race};
use crate::field::{as_slice, as_slice_mut};
use crate::methods::words;

fn before(old: &Array2<u64>, new: &mut Array2<u64>) {
    let w = old.ncols() - 2;
    for r in 1..old.nrows() - 1 {
        let [up, mid, down] = [r - 1, r, r + 1].map(|r| &as_slice(old.row(r))[..w + 2]);
        for (i, word) in as_slice_mut(new.row_mut(r))[1..w + 1].iter_mut().enumerate() {
            let three = |row: &[u64]| {
                [row[i + 1] << 1 | row[i] >> 63, row[i + 1], row[i + 1] >> 1 | row[i + 2] << 63]
            };
            *word = words::next([three(up), three(mid), three(down)]);
        }
    }
}

fn after(old: &Array2<u64>, new: &mut Array2<u64>) {
    let w = old.ncols() - 2;
    for r in 1..old.nrows() - 1 {
        let [up, mid, down] = [r - 1, r, r + 1].map(|r| &as_slice(old.row(r))[..w + 2]);
        for (i, word) in as_slice_mut(new.row_mut(r))[1..w + 1].iter_mut().enumerate() {
            let three = |row: &[u64]| [row[i], row[i + 1], row[i + 2]];
            *word = words::next([three(up), three(mid), three(down)]);
        }
    }
}

/// Cuts each row into 64 pieces, and puts piece `b` in bit `b` of the words. Each border word
/// repeats the far end of the row, one bit over: the only shifts that are left.
fn folded(packed: &Array2<u64>) -> Array2<u64> {
    let w = packed.ncols() - 2;
    let mut folded = Array2::from_shape_fn(packed.dim(), |(r, i)| {
        let cell = |c: usize| packed[[r, 1 + c / 64]] >> (c % 64) & 1;
        (0..64).fold(0, |word, bit| word | cell(bit * w + (i + w - 1) % w) << bit)
    });
    folded.column_mut(0).mapv_inplace(|word| word << 1);
    folded.column_mut(w + 1).mapv_inplace(|word| word >> 1);
    folded
}

fn stepped(step: fn(&Array2<u64>, &mut Array2<u64>), old: &Array2<u64>) -> Array2<u64> {
    let mut new = Array2::zeros(old.dim());
    black_box(step)(old, &mut new);
    new
}

pub const EXPERIMENT: Experiment = Experiment {
    name: "folding",
    change: "whole words, with no shifts",
    input: "one generation of a 2048x2048 field, packed in two ways",
    functions: both_in(include_str!("folding.rs")),
    causes: &[Cause::LessWork],
    if_faster: "In a folded field, cells that are neighbours lie in the same bit of words that are \
        neighbours. West and east are then plain slices again, and the shifts are gone.",
    if_same: "On this machine the shifts cost little beside the gates.",
    race: |trial| {
        let plain = words::pack(trial.field((2048, 2048)).cells());
        let bands = folded(&plain);
        let same = |plain: &Array2<u64>, bands: &Array2<u64>| {
            folded(plain).slice(s![.., 1..-1]) == bands.slice(s![.., 1..-1])
        };
        race::agreeing(trial, || stepped(before, &plain), || stepped(after, &bands), same)
    },
};
