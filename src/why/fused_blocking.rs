//! The second idea of `fused`: several generations in one pass.

use super::{Experiment, both_in, race_evolving};
use crate::Field;
use crate::methods::fused;
use crate::methods::simd::InstructionSet;

fn before(field: &mut Field, k: usize) {
    let vectors = InstructionSet::widest();
    let generations_per_pass = 1;
    fused::evolve(field.padded_mut(), k, vectors, generations_per_pass, &mut |_| true);
}

fn after(field: &mut Field, k: usize) {
    let vectors = InstructionSet::widest();
    let generations_per_pass = fused::GENERATIONS_PER_PASS;
    fused::evolve(field.padded_mut(), k, vectors, generations_per_pass, &mut |_| true);
}

pub const EXPERIMENT: Experiment = Experiment {
    name: "fused-blocking",
    change: "16 generations in each pass",
    input: "16 generations of an 8192x8192 field",
    functions: both_in(include_str!("fused_blocking.rs")),
    if_faster: "The field is larger than the cache. With 16 generations in a pass, each row comes \
        from memory once instead of 16 times.",
    if_same: "On this machine memory keeps up with `fused`, or the cache holds the whole field.",
    race: |clock| race_evolving(clock, [before, after], 8192, 16),
};
