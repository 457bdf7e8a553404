use ndarray::prelude::*;

/// The mean of each column, without its NaNs.
fn known_means(x: &Array2<f64>) -> Array1<f64> {
    let (h, w) = x.dim();
    let mut out = Array1::from_elem(w, f64::NAN);
    for c in 0..w {
        let (mut total, mut count) = (0.0, 0.0);
        for r in 0..h {
            if !x[[r, c]].is_nan() {
                total += x[[r, c]];
                count += 1.0;
            }
        }
        if count > 0.0 {
            out[c] = total / count;
        }
    }
    out
}
