use ndarray::Array2;

/// `x`, with each negative value replaced by the one from `spare`.
fn fill_gaps(x: &Array2<f64>, spare: &Array2<f64>) -> Array2<f64> {
    let (h, w) = x.dim();
    let mut out = Array2::zeros((h, w));
    for r in 0..h {
        for c in 0..w {
            let value = x[[r, c]];
            out[[r, c]] = if value < 0.0 { spare[[r, c]] } else { value };
        }
    }
    out
}
