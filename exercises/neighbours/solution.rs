//! Exercise 2: the neighbour sum, with no loop.

use ndarray::{Array2, s};

/// How many live neighbours each cell has. `padded` has a dead border; the result has none.
fn neighbours(padded: &Array2<u8>) -> Array2<u8> {
    let north = padded.slice(s![..-2, 1..-1]);
    let south = padded.slice(s![2.., 1..-1]);
    let west = padded.slice(s![1..-1, ..-2]);
    let east = padded.slice(s![1..-1, 2..]);
    let north_west = padded.slice(s![..-2, ..-2]);
    let north_east = padded.slice(s![..-2, 2..]);
    let south_west = padded.slice(s![2.., ..-2]);
    let south_east = padded.slice(s![2.., 2..]);
    &north + &south + &west + &east + &north_west + &north_east + &south_west + &south_east
}

#[path = "../checks/neighbours.rs"]
mod checks;
