use ndarray::prelude::*;

/// The squared distance from each row of `a` to each row of `b`.
fn squared_distances(a: &Array2<f64>, b: &Array2<f64>) -> Array2<f64> {
    let ((n, d), m) = (a.dim(), b.nrows());
    let mut out = Array2::zeros((n, m));
    for i in 0..n {
        for j in 0..m {
            for k in 0..d {
                out[[i, j]] += (a[[i, k]] - b[[j, k]]).powi(2);
            }
        }
    }
    out
}
