use ndarray::Array1;

/// The change from each value to the next one.
fn differences(x: &Array1<f64>) -> Array1<f64> {
    let mut out = Array1::zeros(x.len() - 1);
    for i in 0..out.len() {
        out[i] = x[i + 1] - x[i];
    }
    out
}
