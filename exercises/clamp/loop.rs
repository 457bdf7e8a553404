use ndarray::Array2;

/// `x`, with every value brought into the range from `low` to `high`.
fn clamp(x: &Array2<f64>, low: f64, high: f64) -> Array2<f64> {
    let (h, w) = x.dim();
    let mut out = Array2::zeros((h, w));
    for r in 0..h {
        for c in 0..w {
            out[[r, c]] = x[[r, c]].max(low).min(high);
        }
    }
    out
}
