use ndarray::prelude::*;

/// The mean of each whole block of `size` by `size` pixels.
fn block_means(picture: &Array2<f64>, size: usize) -> Array2<f64> {
    let (h, w) = (picture.nrows() / size, picture.ncols() / size);
    let mut out = Array2::<f64>::zeros((h, w));
    for r in 0..h * size {
        for c in 0..w * size {
            out[[r / size, c / size]] += picture[[r, c]];
        }
    }
    out / (size * size) as f64
}
