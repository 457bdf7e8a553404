//! Exercise 7: the whole problem, for the judge. Check it with
//! `cargo build --example solver`, then `cargo run -- check -- target/debug/examples/solver`.
#![allow(unused)]

use ndarray::{Array2, ArrayView2, Zip, s};

/// How many cells are alive after `k` generations.
fn solve(field: ArrayView2<u8>, k: usize) -> usize {
    todo!("pad, step k times, count: without looking at src/slices.rs")
}

fn main() -> Result<(), veclife::Error> {
    let input = veclife::read(std::io::stdin(), Default::default())?;
    println!("{}", solve(input.field.cells(), input.generations.unwrap_or(1)));
    Ok(())
}
