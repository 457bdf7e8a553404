use ndarray::Array2;

/// Turns each row into positive numbers that add up to 1.
fn softmax(x: &Array2<f64>) -> Array2<f64> {
    let (h, w) = x.dim();
    let mut out = Array2::zeros((h, w));
    for r in 0..h {
        let (mut top, mut total) = (f64::NEG_INFINITY, 0.0);
        for c in 0..w {
            top = top.max(x[[r, c]]);
        }
        for c in 0..w {
            out[[r, c]] = (x[[r, c]] - top).exp();
            total += out[[r, c]];
        }
        for c in 0..w {
            out[[r, c]] /= total;
        }
    }
    out
}
