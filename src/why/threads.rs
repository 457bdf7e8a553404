//! The last idea of `bits`: threads.

use rayon::prelude::*;

use super::{Cause, Experiment, both_in, race};
use crate::field::as_slice;

fn before(old: &[&[u8]], new: &mut [Vec<u8>]) {
    let rows = new.iter_mut();
    rows.enumerate().for_each(|(r, row)| next_row(&old[r..r + 3], row));
}

fn after(old: &[&[u8]], new: &mut [Vec<u8>]) {
    let rows = new.par_iter_mut();
    rows.enumerate().for_each(|(r, row)| next_row(&old[r..r + 3], row));
}

/// The next state of the middle one of three padded rows.
#[inline(never)]
fn next_row(old: &[&[u8]], new: &mut [u8]) {
    let [up, mid, down] = [0, 1, 2].map(|r| &old[r][..new.len() + 2]);
    for (c, cell) in new.iter_mut().enumerate() {
        let three = |row: &[u8]| row[c] + row[c + 1] + row[c + 2];
        *cell = u8::from((three(up) + mid[c] + mid[c + 2] + three(down)) | mid[c + 1] == 3);
    }
}

pub const EXPERIMENT: Experiment = Experiment {
    name: "threads",
    change: "all cores, not one",
    input: "one generation of a 4000x4000 field",
    functions: both_in(include_str!("threads.rs")),
    causes: &[Cause::Threads],
    if_faster: "The rayon crate gives each core some of the rows. This is not vectorisation, but \
        it uses the same fact: the cells of one generation do not depend on each other.",
    if_same: "This machine has one core, or its other cores are busy.",
    race: |trial| {
        let field = trial.field((4000, 4000));
        let old: Vec<&[u8]> = as_slice(field.padded()).chunks(4002).collect();
        let before = before as fn(&[&[u8]], &mut [Vec<u8>]);
        race::on_copies(trial, before, after, &vec![vec![0; 4000]; 4000], |step, new| {
            step(&old, new)
        })
    },
};
