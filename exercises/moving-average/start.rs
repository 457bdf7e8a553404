use ndarray::{Array1, Axis, concatenate, s};

/// The mean of each run of `window` values that fits inside `x`.
fn moving_average(x: &Array1<f64>, window: usize) -> Array1<f64> {
    todo!("subtract two views of a running sum")
}
