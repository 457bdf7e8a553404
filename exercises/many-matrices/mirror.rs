use ndarray::{Zip, prelude::*};

/// Each matrix times its own vector.
fn transform(matrices: &Array3<f64>, vectors: &Array2<f64>) -> Array2<f64> {
    let mut out = Array2::zeros(vectors.dim());
    // Each `dot` makes a new array, for only a few multiplications.
    Zip::from(out.rows_mut())
        .and(matrices.outer_iter())
        .and(vectors.rows())
        .for_each(|mut result, matrix, vector| result.assign(&matrix.dot(&vector)));
    out
}
