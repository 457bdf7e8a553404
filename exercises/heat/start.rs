//! Exercise 6: heat diffusion, a stencil of your own. Check it with `cargo test --test heat`.
#![allow(unused)]

use ndarray::{Array2, s};

/// One time step. Each inner point gains `rate * (north + south + west + east - 4 * itself)`,
/// all from the old temperatures. The outermost points are walls, and keep theirs.
fn diffuse(plate: &mut Array2<f64>, rate: f64) {
    todo!("compute the change from five views, then add it to the inside")
}

#[path = "checks/heat.rs"]
mod checks;
