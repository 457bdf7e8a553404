//! A common belief: the compiler needs plain slices before it can vectorise.

use super::{Experiment, ROWS, race_steps, short_circuit};
use crate::methods::rows;

pub const EXPERIMENT: Experiment = Experiment {
    name: "row-slices",
    change: "row slices, not old[[r, c]]",
    input: super::THE_PROBLEM,
    functions: [short_circuit::AFTER, ROWS],
    causes: &[],
    if_faster: "Both loops are free of branches, so on this machine the plain slices bring a gain of \
        their own.",
    if_same: "Once the branch is gone, the compiler does as well with old[[r, c]] as with plain \
        slices. The slices are not the reason why `rows` is fast.",
    race: |trial| race_steps(trial, [short_circuit::after, rows::step]),
};
