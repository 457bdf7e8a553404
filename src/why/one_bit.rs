//! The idea of `words`: one bit per cell.

use super::{Experiment, both_in, race_evolving};
use crate::{EvolveOptions, Field, Method};

fn before(field: &mut Field, k: usize) {
    field.evolve_with(k, EvolveOptions::default().method(Method::Rows));
}

fn after(field: &mut Field, k: usize) {
    field.evolve_with(k, EvolveOptions::default().method(Method::Words));
}

pub const EXPERIMENT: Experiment = Experiment {
    name: "one-bit",
    change: "one bit per cell, not one byte",
    input: super::THE_PROBLEM,
    functions: both_in(include_str!("one_bit.rs")),
    if_faster: "A vector holds eight times as many bits as bytes. Adding with gates takes more \
        instructions than adding with +, and the field must be packed and unpacked, so the \
        gain is less than eight.",
    if_same: "On this machine the extra instructions of the gates, and the packing, use up what \
        the smaller cells gain.",
    race: |clock| race_evolving(clock, [before, after], 600, 100),
};
