//! Exercise 5: another rule. Check it with `cargo test --test highlife`.
#![allow(unused)]

use ndarray::{Array2, ArrayViewMut2, Zip};

/// HighLife: a live cell survives with 2 or 3 neighbours, and a dead one is born with 3 or 6.
fn rule(alive: ArrayViewMut2<u8>, n: &Array2<u8>) {
    todo!("one Zip over `alive` and `n`, with no `if`")
}

#[path = "checks/highlife.rs"]
mod checks;
