//! The third idea of `fused`: the widest vectors.

use super::{Experiment, both_in, race_evolving};
use crate::Field;
use crate::methods::fused;
use crate::methods::simd::InstructionSet;

fn before(field: &mut Field, k: usize) {
    let vectors = InstructionSet::BASELINE;
    let generations_per_pass = fused::GENERATIONS_PER_PASS;
    fused::evolve(field.padded_mut(), k, vectors, generations_per_pass, &mut |_| true);
}

fn after(field: &mut Field, k: usize) {
    let vectors = InstructionSet::widest();
    let generations_per_pass = fused::GENERATIONS_PER_PASS;
    fused::evolve(field.padded_mut(), k, vectors, generations_per_pass, &mut |_| true);
}

pub const EXPERIMENT: Experiment = Experiment {
    name: "fused-vectors",
    change: "this CPU's widest vectors",
    input: super::THE_PROBLEM,
    functions: both_in(include_str!("fused_vectors.rs")),
    if_faster: "Each instruction works on more cells than the 16 of a normal build.",
    if_same: "This CPU has no vectors wider than those of a normal build, or they are no faster.",
    race: |clock| race_evolving(clock, [before, after], 600, 100),
};
