use ndarray::prelude::*;

/// Each matrix times its own vector.
fn transform(matrices: &Array3<f64>, vectors: &Array2<f64>) -> Array2<f64> {
    let (n, d) = vectors.dim();
    let mut out = Array2::zeros((n, d));
    // All three arrays are walked once, in the order in which they lie in memory.
    let mut rows = matrices.as_slice().unwrap().chunks_exact(d);
    let results = out.as_slice_mut().unwrap().chunks_exact_mut(d);
    for (result, vector) in results.zip(vectors.as_slice().unwrap().chunks_exact(d)) {
        for (entry, row) in result.iter_mut().zip(&mut rows) {
            *entry = row.iter().zip(vector).map(|(m, v)| m * v).sum();
        }
    }
    out
}
