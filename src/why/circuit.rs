//! The second idea of `bits`: fewer gates, by sharing sums between rows.

use std::hint::black_box;

use veclife_common::random::Random;

use super::{Cause, Experiment, both_in, race};
use crate::methods::bits::circuit::{Three, next_two};
use crate::methods::words;

/// West, centre and east, in one row of a folded field.
type Row = [u64; 3];

// `black_box` keeps both loops to one `u64` at a time, so that only the gates differ.

fn before(old: &[Row], new: &mut [[u64; 2]]) {
    let [mut above, mut upper] = [old[0], old[1]];
    for (new, &[lower, below]) in new.iter_mut().zip(old[2..].as_chunks().0) {
        let pair = [words::next([above, upper, lower]), words::next([upper, lower, below])];
        *new = pair.map(black_box);
        (above, upper) = (lower, below);
    }
}

fn after(old: &[Row], new: &mut [[u64; 2]]) {
    let [mut above, mut upper] = [old[0], old[1]].map(Three::add);
    for (new, &[lower, below]) in new.iter_mut().zip(old[2..].as_chunks().0) {
        let [lower, below] = [lower, below].map(Three::add);
        let pair = next_two([above, upper, lower, below]);
        *new = pair.map(black_box);
        (above, upper) = (lower, below);
    }
}

pub const EXPERIMENT: Experiment = Experiment {
    name: "circuit",
    change: "a circuit with fewer gates",
    input: "a strip of 1000 words, 100 times",
    functions: both_in(include_str!("circuit.rs")),
    causes: &[Cause::LessWork],
    if_faster: "Each row of three is added only once, and two cells share the sum of their two \
        common rows. So each word needs fewer gates.",
    if_same: "On this machine the smaller circuit gains little.",
    race: |trial| {
        let mut random = Random::new(0);
        let old: Vec<Row> = (0..1002).map(|_| [(); 3].map(|()| random.word())).collect();
        race::equal(trial, before as fn(&[Row], &mut [[u64; 2]]), after, |step| {
            let mut new = vec![[0; 2]; 500];
            (0..100).for_each(|_| step(black_box(&old), &mut new));
            new
        })
    },
};
