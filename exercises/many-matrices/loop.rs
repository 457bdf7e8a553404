use ndarray::prelude::*;

/// Each matrix times its own vector.
fn transform(matrices: &Array3<f64>, vectors: &Array2<f64>) -> Array2<f64> {
    let (n, d) = vectors.dim();
    let mut out = Array2::zeros((n, d));
    for p in 0..n {
        for i in 0..d {
            for j in 0..d {
                out[[p, i]] += matrices[[p, i, j]] * vectors[[p, j]];
            }
        }
    }
    out
}
