use ndarray::Array2;

/// `x`, with the mean of each column taken away from that column.
fn centre_columns(x: &Array2<f64>) -> Array2<f64> {
    let (h, w) = x.dim();
    let mut out = Array2::zeros((h, w));
    for c in 0..w {
        let mut total = 0.0;
        for r in 0..h {
            total += x[[r, c]];
        }
        for r in 0..h {
            out[[r, c]] = x[[r, c]] - total / h as f64;
        }
    }
    out
}
