//! Exercise 1: one generation with a loop and a copy. Check it with `cargo test --test blinker`.
#![allow(unused)]

use ndarray::Array2;

/// The generation after `old`. Cells beyond the edge are dead; `old` has no border.
fn step(old: &Array2<u8>) -> Array2<u8> {
    let (h, w) = old.dim();
    let mut new = Array2::zeros((h, w));
    todo!("visit each cell, count its neighbours in `old`, and write its fate into `new`");
    new
}

#[path = "checks/blinker.rs"]
mod checks;
