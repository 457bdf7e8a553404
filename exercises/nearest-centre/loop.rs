use ndarray::{Array1, Array2};

/// For each point, the row number of its nearest centre.
fn nearest_centre(points: &Array2<f64>, centres: &Array2<f64>) -> Array1<usize> {
    let ((n, d), m) = (points.dim(), centres.nrows());
    let mut out = Array1::zeros(n);
    for i in 0..n {
        let mut best = f64::INFINITY;
        for j in 0..m {
            let mut square = 0.0;
            for k in 0..d {
                square += (points[[i, k]] - centres[[j, k]]).powi(2);
            }
            if square < best {
                (best, out[i]) = (square, j);
            }
        }
    }
    out
}
