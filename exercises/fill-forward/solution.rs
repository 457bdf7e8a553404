use ndarray::prelude::*;

/// `x`, with each NaN replaced by the last known value before it.
fn fill_forward(x: &Array1<f64>) -> Array1<f64> {
    // Unlike numpy, this can carry the value itself, and needs no table of positions.
    let mut last = f64::NAN;
    Array1::from_iter(x.iter().map(|&v| {
        last = if v.is_nan() { last } else { v };
        last
    }))
}
