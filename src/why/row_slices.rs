//! A common belief: the compiler needs plain slices before it can vectorise.

use super::{Experiment, Function, race_steps, short_circuit};
use crate::methods::rows;

pub const EXPERIMENT: Experiment = Experiment {
    name: "row-slices",
    change: "row slices, not old[[r, c]]",
    input: super::THE_PROBLEM,
    functions: [
        short_circuit::AFTER,
        Function { file: include_str!("../methods/rows.rs"), name: "step" },
    ],
    if_faster: "Both loops are free of branches, so on this machine the plain slices bring a gain of \
        their own.",
    if_same: "Once the branch is gone, the compiler does as well with old[[r, c]] as with plain \
        slices. The slices are not the reason why `rows` is fast.",
    race: |clock| race_steps(clock, [short_circuit::after, rows::step]),
};
