//! The first idea of `fused`: add each run of three cells only once.

use ndarray::Array2;

use super::{Experiment, both_in, race_steps};
use crate::field::{as_slice, as_slice_mut};

fn before(old: &Array2<u8>, new: &mut Array2<u8>) {
    let w = old.ncols() - 2;
    for r in (1..old.nrows() - 1).step_by(2) {
        let rows = [r - 1, r, r + 1, r + 2].map(|r| &as_slice(old.row(r))[..w + 2]);
        let (upper, lower) = two_rows(new, r);
        for (c, upper) in upper[..w].iter_mut().enumerate() {
            *upper = next(&rows[..3], c);
        }
        for (c, lower) in lower[..w].iter_mut().enumerate() {
            *lower = next(&rows[1..], c);
        }
    }
}

/// In one loop, the compiler sees that both cells need the same two sums, and makes them once.
fn after(old: &Array2<u8>, new: &mut Array2<u8>) {
    let w = old.ncols() - 2;
    for r in (1..old.nrows() - 1).step_by(2) {
        let rows = [r - 1, r, r + 1, r + 2].map(|r| &as_slice(old.row(r))[..w + 2]);
        let (upper, lower) = two_rows(new, r);
        for (c, (upper, lower)) in upper[..w].iter_mut().zip(&mut lower[..w]).enumerate() {
            (*upper, *lower) = (next(&rows[..3], c), next(&rows[1..], c));
        }
    }
}

/// The next state of the cell in the middle of three rows, from three sums of three.
#[inline(always)]
fn next(rows: &[&[u8]], c: usize) -> u8 {
    let three = |r: usize| rows[r][c] + rows[r][c + 1] + rows[r][c + 2];
    let alive = rows[1][c + 1];
    u8::from((three(0) + three(1) + three(2) - alive) | alive == 3)
}

/// Rows `r` and `r + 1`, without their left border.
fn two_rows(padded: &mut Array2<u8>, r: usize) -> (&mut [u8], &mut [u8]) {
    let stride = padded.ncols();
    as_slice_mut(padded.view_mut())[r * stride + 1..].split_at_mut(stride)
}

pub const EXPERIMENT: Experiment = Experiment {
    name: "shared-sums",
    change: "two rows share their sums",
    input: super::THE_PROBLEM,
    functions: both_in(include_str!("shared_sums.rs")),
    if_faster: "Two cells, one above the other, need the same two sums of three. In one loop \
        those sums are made once, so there are fewer loads and additions. `fused` does this for \
        four rows at a time.",
    if_same: "Two cells, one above the other, need the same two sums of three. On this machine, \
        making those sums only once gains little.",
    race: |clock| race_steps(clock, [before, after]),
};
