//! Exercise 3: a 3x3 blur from the same slices. Check it with `cargo test --test blur`.
#![allow(unused)]

use ndarray::{Array2, s};

/// The mean of each pixel's 3x3 block. Pixels beyond the edge count as 0.
fn blur(picture: &Array2<f64>) -> Array2<f64> {
    let (h, w) = picture.dim();
    todo!("pad the picture, add nine views of it, and divide")
}

#[path = "checks/blur.rs"]
mod checks;
