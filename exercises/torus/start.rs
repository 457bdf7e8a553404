//! Exercise 4: a torus, on purpose. Check it with `cargo test --test torus`.
#![allow(unused)]

use ndarray::{Array2, s};

/// Fills the border so that the usual eight slices see opposite edges as neighbours.
/// The border may hold anything when this is called.
fn wrap_border(padded: &mut Array2<u8>) {
    todo!("copy each edge of the field into the border on the opposite side")
}

#[path = "checks/torus.rs"]
mod checks;
