use ndarray::{Zip, prelude::*};

/// Each matrix times its own vector.
fn transform(matrices: &Array3<f64>, vectors: &Array2<f64>) -> Array2<f64> {
    let (n, d) = vectors.dim();
    let mut out = Array2::<f64>::zeros((n, d));
    // There are few coordinates and many particles, so the particles make the inner loop.
    // A few hundred at a time stay in the cache for all the turns of `i` and `j`.
    for start in (0..n).step_by(256) {
        let part = start..n.min(start + 256);
        for i in 0..d {
            for j in 0..d {
                Zip::from(out.slice_mut(s![part.clone(), i]))
                    .and(matrices.slice(s![part.clone(), i, j]))
                    .and(vectors.slice(s![part.clone(), j]))
                    .for_each(|out, m, v| *out += m * v);
            }
        }
    }
    out
}
