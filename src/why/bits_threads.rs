//! The fifth idea of `bits`: threads.

use super::{Experiment, both_in, race_evolving};
use crate::{EvolveOptions, Field, Method};

const ALL_CORES: usize = 0;

fn before(field: &mut Field, k: usize) {
    let most_threads = 1;
    field.evolve_with(k, EvolveOptions::default().method(Method::Bits).threads(most_threads));
}

fn after(field: &mut Field, k: usize) {
    let most_threads = ALL_CORES;
    field.evolve_with(k, EvolveOptions::default().method(Method::Bits).threads(most_threads));
}

pub const EXPERIMENT: Experiment = Experiment {
    name: "bits-threads",
    change: "all cores, not one",
    input: "200 generations of a 4096x4096 field",
    functions: both_in(include_str!("bits_threads.rs")),
    if_faster: "Each thread takes some columns of the field. This is not vectorisation, but it uses \
        the same fact: the cells of one generation do not depend on each other.",
    if_same: "This machine has one core, or its other cores are busy.",
    race: |clock| race_evolving(clock, [before, after], 4096, 200),
};
