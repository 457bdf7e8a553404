//! What are wider vectors worth, when the data is in the fastest cache?

use super::{Cause, Experiment, both_in, race};

fn before(counts: &mut [u8], cells: &[u8]) {
    for (count, &cell) in counts.iter_mut().zip(cells) {
        *count = count.wrapping_add(cell);
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn after(counts: &mut [u8], cells: &[u8]) {
    for (count, &cell) in counts.iter_mut().zip(cells) {
        *count = count.wrapping_add(cell);
    }
}

/// `after` if this CPU can run it, and otherwise its safe twin.
fn widest() -> fn(&mut [u8], &[u8]) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the CPU has AVX2.
        return |counts, cells| unsafe { after(counts, cells) };
    }
    before
}

/// Starts on a cache line, so that every run meets the same alignment.
#[derive(PartialEq)]
#[repr(align(64))]
struct Aligned([u8; 8192]);

pub const EXPERIMENT: Experiment = Experiment {
    name: "vector-width",
    change: "vectors of 32 bytes, not 16",
    input: "a loop that adds one array of 8192 bytes to another, 10,000 times",
    functions: both_in(include_str!("vector_width.rs")),
    causes: &[Cause::Vectors],
    if_faster: "A normal build may use only the instructions that every x86-64 CPU has, and \
        their vectors hold 16 bytes. With AVX2 they hold 32. A program must ask the CPU before it \
        calls such a function, as `fused` and `bits` do.",
    if_same: "This CPU does not have AVX2, so the first function ran on both sides. Or its \
        wider vectors are no faster.",
    race: |trial| {
        let cells = Aligned(std::array::from_fn(|index| index as u8));
        race::equal(trial, before as fn(&mut [u8], &[u8]), widest(), |add| {
            let mut counts = Aligned([0; 8192]);
            (0..10_000).for_each(|_| add(&mut counts.0, &cells.0));
            counts
        })
    },
};
