use ndarray::Array1;

/// The mean of each run of `window` values that fits inside `x`.
fn moving_average(x: &Array1<f64>, window: usize) -> Array1<f64> {
    let mut out = Array1::zeros(x.len() - window + 1);
    for i in 0..out.len() {
        for j in 0..window {
            out[i] += x[i + j];
        }
        out[i] /= window as f64;
    }
    out
}
