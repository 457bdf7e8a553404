//! The first idea of `fused`: add each run of three cells only once.

use ndarray::Array2;

use super::{Experiment, Function, ROWS, race_steps};
use crate::field::{as_slice, as_slice_mut};
use crate::methods::rows;

#[rustfmt::skip]
fn after(old: &Array2<u8>, new: &mut Array2<u8>) {
    let (rows, columns) = old.dim();
    let w = columns - 2;
    let mut sums = [0, 0, 1].map(|r| threes(as_slice(old.row(r))).collect::<Vec<u8>>());
    for r in 1..rows - 1 {
        sums.rotate_left(1);
        let [up, mid, down] = sums.each_mut().map(|sums| &mut sums[..w]);
        let [alive, below] = [r, r + 1].map(|r| &as_slice(old.row(r))[..w + 2]);
        let out = &mut as_slice_mut(new.row_mut(r))[1..w + 1];
        for c in 0..w {
            down[c] = below[c] + below[c + 1] + below[c + 2];
            let n = up[c] + mid[c] + down[c] - alive[c + 1];
            out[c] = u8::from((n == 3) | ((n == 2) & (alive[c + 1] == 1)));
        }
    }
}

fn threes(row: &[u8]) -> impl Iterator<Item = u8> {
    row.windows(3).map(|three| three.iter().sum())
}

pub const EXPERIMENT: Experiment = Experiment {
    name: "shared-sums",
    change: "keep each sum of three cells",
    input: super::THE_PROBLEM,
    functions: [ROWS, Function { file: include_str!("shared_sums.rs"), name: "after" }],
    if_faster: "Each sum of three is made once and used for three rows, so there are fewer loads and \
        additions.",
    if_same: "The sums save three loads and two additions, but they add a store, and here that \
        gains little. They are still useful to `fused`, because they let it update the field \
        in place.",
    race: |clock| race_steps(clock, [rows::step, after]),
};
