//! The same additions in another order: what is it worth to stay in the cache?

use std::hint::black_box;

use super::{Cause, Experiment, both_in, race};

/// In values.
const KB: usize = 1024 / size_of::<u64>();
const MB: usize = 1024 * KB;

fn before(values: &mut [u64]) {
    for block in values.chunks_mut(64 * MB) {
        for _ in 0..16 {
            // `black_box` stops the compiler from joining the 16 passes into one.
            for value in black_box(&mut *block) {
                *value = value.wrapping_add(1);
            }
        }
    }
}

fn after(values: &mut [u64]) {
    for block in values.chunks_mut(16 * KB) {
        for _ in 0..16 {
            // `black_box` stops the compiler from joining the 16 passes into one.
            for value in black_box(&mut *block) {
                *value = value.wrapping_add(1);
            }
        }
    }
}

pub const EXPERIMENT: Experiment = Experiment {
    name: "cache",
    change: "16 KB at a time, not 64 MB",
    input: "16 passes over 64 MB",
    functions: both_in(include_str!("cache.rs")),
    causes: &[Cause::Cache],
    if_faster: "Both do the same additions. A small block is still in the cache when the next pass \
        needs it, but a large one must come from memory again for every pass.",
    if_same: "On this machine memory keeps up with the additions, or the cache holds all 64 MB.",
    race: |trial| {
        let values = vec![0; trial.size(64 * MB, 24 * KB)];
        race::on_copies(trial, before as fn(&mut [u64]), after, &values, |add, values| add(values))
    },
};
