//! The idea of `words`: one bit per cell.

use ndarray::s;

use super::{Cause, Experiment, Function, ROWS, evolved, race};
use crate::methods::{rows, words};

pub const EXPERIMENT: Experiment = Experiment {
    name: "one-bit",
    change: "one bit per cell, not one byte",
    input: "100 generations of a 20x600 field, which is small enough to stay in the first cache",
    functions: [ROWS, Function { file: include_str!("../methods/words.rs"), name: "step" }],
    causes: &[Cause::LessWork],
    if_faster: "A u64 holds 64 cells, and `next` adds them with 26 logic gates. That is more \
        instructions than + needs, but each works on eight times as many cells. So there are fewer \
        instructions for each cell.",
    if_same: "On this machine the extra instructions of the gates use up what the smaller \
        cells gain.",
    race: |trial| {
        // At 600x600 only the bits fit in that cache, which would be a second cause.
        let start = trial.field((20, 600));
        let packed = words::pack(start.cells());
        let by_bytes = || evolved(start.padded_array(), rows::step);
        let by_bits = || evolved(&packed, |old, new| words::step(old, new, 600));
        race::agreeing(trial, by_bytes, by_bits, |bytes, bits| {
            words::pack(bytes.slice(s![1..-1, 1..-1])) == bits
        })
    },
};
