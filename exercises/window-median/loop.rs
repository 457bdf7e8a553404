use ndarray::prelude::*;

/// The median of each run of `2 * reach + 1` values that fits inside `x`.
fn window_median(x: &Array1<f64>, reach: usize) -> Array1<f64> {
    let mut out = Array1::zeros(x.len() - 2 * reach);
    let mut window = vec![0.0; 2 * reach + 1];
    for i in 0..out.len() {
        for j in 0..window.len() {
            window[j] = x[i + j];
        }
        window.sort_by(f64::total_cmp);
        out[i] = window[reach];
    }
    out
}
