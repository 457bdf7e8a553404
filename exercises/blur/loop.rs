use ndarray::Array2;

/// The mean of each pixel's 3x3 block. Pixels beyond the edge count as 0.
fn blur(picture: &Array2<f64>) -> Array2<f64> {
    let (h, w) = picture.dim();
    let mut out = Array2::zeros((h, w));
    for r in 0..h {
        for c in 0..w {
            for i in r.saturating_sub(1)..h.min(r + 2) {
                for j in c.saturating_sub(1)..w.min(c + 2) {
                    out[[r, c]] += picture[[i, j]];
                }
            }
            out[[r, c]] /= 9.0;
        }
    }
    out
}
