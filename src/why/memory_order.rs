//! Does it matter in which direction a loop walks through an array?

use ndarray::Array2;

use super::{Cause, Experiment, both_in, race};

fn before(cells: &Array2<u8>) -> u32 {
    let mut total = 0;
    for line in cells.columns() {
        total += line.fold(0, |sum, &cell| sum + u32::from(cell));
    }
    total
}

fn after(cells: &Array2<u8>) -> u32 {
    let mut total = 0;
    for line in cells.rows() {
        total += line.fold(0, |sum, &cell| sum + u32::from(cell));
    }
    total
}

pub const EXPERIMENT: Experiment = Experiment {
    name: "memory-order",
    change: "along rows, not down columns",
    input: "the population of a 2000x2000 field",
    functions: both_in(include_str!("memory_order.rs")),
    causes: &[Cause::Cache, Cause::Vectors, Cause::LessWork],
    if_faster: "The array is stored row by row, and memory comes into the cache in lines of 64 \
        bytes or more. Along a row, one line serves many cells. Down a column, each cell needs \
        another line, and that line has left the first cache before the next column wants it. \
        Along a row the compiler can also use vectors, and it needs \
        fewer instructions even without them.",
    if_same: "Both directions cost about the same on this machine.",
    race: |trial| {
        // In the control the rows stay as long, but one column easily fits in the first cache.
        let field = trial.field(trial.size((2000, 2000), (100, 2000)));
        race::equal(trial, before as fn(&_) -> _, after, |count| count(field.padded_array()))
    },
};
