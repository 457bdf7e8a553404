//! The third idea of `bits`: the widest vectors.

use super::{Experiment, both_in, race_evolving};
use crate::Field;
use crate::methods::bits::{self, plan::Plan};
use crate::methods::simd::InstructionSet;

fn before(field: &mut Field, k: usize) {
    let plan = Plan { set: InstructionSet::BASELINE, ..Plan::new(field.dim(), k, 1) };
    bits::evolve(field.cells_mut(), k, &plan, &mut |_| true);
}

fn after(field: &mut Field, k: usize) {
    let plan = Plan::new(field.dim(), k, 1);
    bits::evolve(field.cells_mut(), k, &plan, &mut |_| true);
}

pub const EXPERIMENT: Experiment = Experiment {
    name: "bits-vectors",
    change: "this CPU's widest vectors",
    input: super::THE_PROBLEM,
    functions: both_in(include_str!("bits_vectors.rs")),
    if_faster: "Each gate works on more cells than the 128 of a normal build. With AVX-512, one \
        instruction can also do the work of two or three gates.",
    if_same: "This CPU has no vectors wider than those of a normal build, or they are no faster.",
    race: |clock| race_evolving(clock, [before, after], 600, 100),
};
