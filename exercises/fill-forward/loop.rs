use ndarray::prelude::*;

/// `x`, with each NaN replaced by the last known value before it.
fn fill_forward(x: &Array1<f64>) -> Array1<f64> {
    let mut out = x.clone();
    for i in 1..x.len() {
        if out[i].is_nan() {
            out[i] = out[i - 1];
        }
    }
    out
}
