use ndarray::prelude::*;

/// The distance from each query to its nearest point.
fn nearest(queries: &Array2<f64>, points: &Array2<f64>) -> Array1<f64> {
    let ((n, d), m) = (queries.dim(), points.nrows());
    let mut out = Array1::from_elem(n, f64::INFINITY);
    for i in 0..n {
        for j in 0..m {
            let mut square = 0.0;
            for k in 0..d {
                square += (queries[[i, k]] - points[[j, k]]).powi(2);
            }
            out[i] = f64::min(out[i], f64::sqrt(square));
        }
    }
    out
}
