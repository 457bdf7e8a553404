use ndarray::prelude::*;

/// The mean of each whole block of `size` by `size` pixels.
fn block_means(picture: &Array2<f64>, size: usize) -> Array2<f64> {
    let (h, w) = (picture.nrows() / size, picture.ncols() / size);
    let mut out = Array2::<f64>::zeros((h, w));
    let bands = picture.exact_chunks((size, w * size));
    for (mut totals, band) in out.rows_mut().into_iter().zip(bands) {
        // Whole rows are added first, because their values lie side by side.
        let sums = band.sum_axis(Axis(0));
        for c in 0..size {
            totals += &sums.slice(s![c..;size]);
        }
    }
    out / (size * size) as f64
}
