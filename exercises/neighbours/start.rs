//! Exercise 2: the neighbour sum, with no loop. Check it with `cargo test --test neighbours`.
#![allow(unused)]

use ndarray::{Array2, s};

/// How many live neighbours each cell has. `padded` has a dead border; the result has none.
fn neighbours(padded: &Array2<u8>) -> Array2<u8> {
    let north = padded.slice(s![..-2, 1..-1]);
    todo!("make the other seven views, and add all eight")
}

#[path = "checks/neighbours.rs"]
mod checks;
