//! Does it matter in which direction a loop walks through an array?

use ndarray::Array2;

use super::{Experiment, both_in, race, soup};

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
    if_faster: "The array is stored row by row. Along a row the next cell is the next byte, so one \
        load brings many cells. Down a column each cell is in another place, and needs a \
        load of its own.",
    if_same: "Both directions cost about the same on this machine.",
    race: |clock| {
        let field = soup(2000);
        race::equal(clock, before as fn(&_) -> _, after, |count| count(field.padded_array()))
    },
};
