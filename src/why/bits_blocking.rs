//! The fourth idea of `bits`: several generations in one pass.

use super::{Experiment, both_in, race_evolving};
use crate::Field;
use crate::methods::bits::{self, plan::Plan};

fn before(field: &mut Field, k: usize) {
    let plan = Plan { depth: 1, ..Plan::new(field.dim(), k, 1) };
    bits::evolve(field.cells_mut(), k, &plan, &mut |_| true);
}

fn after(field: &mut Field, k: usize) {
    let plan = Plan::new(field.dim(), k, 1);
    bits::evolve(field.cells_mut(), k, &plan, &mut |_| true);
}

pub const EXPERIMENT: Experiment = Experiment {
    name: "bits-blocking",
    change: "many generations in each pass",
    input: "64 generations of an 8192x8192 field",
    functions: both_in(include_str!("bits_blocking.rs")),
    if_faster: "A few rows go through many generations while they are in the fastest cache. The \
        field is fetched, and the panels trade their edges, once for all of those \
        generations.",
    if_same: "On this machine one generation in each pass is fast enough to keep the gates busy.",
    race: |clock| race_evolving(clock, [before, after], 8192, 64),
};
