use ndarray::Array2;

/// The distance from each row of `a` to each row of `b`.
fn distances(a: &Array2<f64>, b: &Array2<f64>) -> Array2<f64> {
    let ((n, d), m) = (a.dim(), b.nrows());
    let mut out = Array2::zeros((n, m));
    for i in 0..n {
        for j in 0..m {
            let mut total = 0.0;
            for k in 0..d {
                total += (a[[i, k]] - b[[j, k]]).powi(2);
            }
            out[[i, j]] = total.sqrt();
        }
    }
    out
}
