use ndarray::{Zip, prelude::*};

/// The median of each run of `2 * reach + 1` values that fits inside `x`.
fn window_median(x: &Array1<f64>, reach: usize) -> Array1<f64> {
    todo!("visit each window, and find its middle value")
}
