//! The first idea of `fused`: add each run of three cells only once.

use super::{Cause, Experiment, both_in, race};
use crate::field::as_slice;

fn before(rows: [&[u8]; 4], upper: &mut [u8], lower: &mut [u8]) {
    let w = upper.len();
    let ([a, b, c, d], lower) = (rows.map(|row| &row[..w + 2]), &mut lower[..w]);
    for (i, upper) in upper.iter_mut().enumerate() {
        *upper = next(three(a, i) + three(b, i) + three(c, i), b[i + 1]);
    }
    for (i, lower) in lower.iter_mut().enumerate() {
        *lower = next(three(b, i) + three(c, i) + three(d, i), c[i + 1]);
    }
}

fn after(rows: [&[u8]; 4], upper: &mut [u8], lower: &mut [u8]) {
    let w = upper.len();
    let ([a, b, c, d], lower) = (rows.map(|row| &row[..w + 2]), &mut lower[..w]);
    for (i, (upper, lower)) in upper.iter_mut().zip(lower).enumerate() {
        let shared = three(b, i) + three(c, i);
        *upper = next(three(a, i) + shared, b[i + 1]);
        *lower = next(shared + three(d, i), c[i + 1]);
    }
}

#[inline(always)]
fn three(row: &[u8], i: usize) -> u8 {
    row[i] + row[i + 1] + row[i + 2]
}

/// The next state of a cell, from the sum of its 3x3 block.
#[inline(always)]
fn next(block: u8, alive: u8) -> u8 {
    u8::from((block - alive) | alive == 3)
}

pub const EXPERIMENT: Experiment = Experiment {
    name: "shared-sums",
    change: "two rows share their sums",
    input: "one generation of a 600x600 field, two rows at a time",
    functions: both_in(include_str!("shared_sums.rs")),
    causes: &[Cause::LessWork],
    if_faster: "Two cells, one above the other, need the same two sums of three. When those \
        sums are made once, there are fewer loads and additions. `fused` does this for \
        four rows at a time.",
    if_same: "Two cells, one above the other, need the same two sums of three. On this machine, \
        making those sums only once gains little.",
    race: |trial| {
        let field = trial.field((600, 600));
        let padded: Vec<&[u8]> = as_slice(field.padded()).chunks(602).collect();
        let before = before as fn([&[u8]; 4], &mut [u8], &mut [u8]);
        race::on_copies(trial, before, after, &vec![[0; 600]; 600], |step, new| {
            for (r, [upper, lower]) in (0..).step_by(2).zip(new.as_chunks_mut().0) {
                step([0, 1, 2, 3].map(|down| padded[r + down]), upper, lower);
            }
        })
    },
};
