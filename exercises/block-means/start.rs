use ndarray::{Zip, prelude::*};

/// The mean of each whole block of `size` by `size` pixels.
fn block_means(picture: &Array2<f64>, size: usize) -> Array2<f64> {
    todo!("split each axis in two, and reduce the inner parts")
}
