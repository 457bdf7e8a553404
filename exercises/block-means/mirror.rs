use ndarray::prelude::*;

/// The mean of each whole block of `size` by `size` pixels.
fn block_means(picture: &Array2<f64>, size: usize) -> Array2<f64> {
    let (h, w) = (picture.nrows() / size, picture.ncols() / size);
    let whole = picture.slice(s![..h * size, ..w * size]);
    // This copies the picture if a column was cut off, and stores the sums in between.
    let blocks = whole.to_shape((h, size, w, size)).unwrap();
    blocks.sum_axis(Axis(1)).sum_axis(Axis(2)) / (size * size) as f64
}
