//! The first idea of `fused`: add each run of three cells only once.

use super::{Cause, Experiment, both_in, race};
use crate::field::as_slice;

const W: usize = 600;

fn before(old: &[[u8; W + 2]; 6], new: &mut [[u8; W]; 4]) {
    for (r, row) in new.iter_mut().enumerate() {
        for (c, cell) in row.iter_mut().enumerate() {
            let block = three(&old[r], c) + three(&old[r + 1], c) + three(&old[r + 2], c);
            *cell = next(block, old[r + 1][c + 1]);
        }
    }
}

fn after(old: &[[u8; W + 2]; 6], new: &mut [[u8; W]; 4]) {
    for c in 0..W {
        let mut sums = [0; 6];
        for (sum, row) in sums.iter_mut().zip(old) {
            *sum = three(row, c);
        }
        for (r, row) in new.iter_mut().enumerate() {
            let block = sums[r] + sums[r + 1] + sums[r + 2];
            row[c] = next(block, old[r + 1][c + 1]);
        }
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
    change: "four rows share their sums",
    input: "one generation of a 600x600 field, four rows at a time",
    functions: both_in(include_str!("shared_sums.rs")),
    causes: &[Cause::LessWork],
    if_faster: "Cells that lie above each other need the same sums of three. Made once, six sums \
        serve four rows, in place of twelve. So there are fewer loads and additions.",
    if_same: "On this machine, making each sum of three only once gains little.",
    race: |trial| {
        let field = trial.field((W, W));
        let (old, _) = as_slice(field.padded()).as_chunks();
        race::on_copies(
            trial,
            before as fn(&_, &mut _),
            after,
            &vec![[[0; W]; 4]; W / 4],
            |step, new| {
                for (top, new) in (0..).step_by(4).zip(new) {
                    step(old[top..].first_chunk().expect("the border is below the last row"), new);
                }
            },
        )
    },
};
