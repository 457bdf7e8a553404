use ndarray::{Zip, prelude::*};

/// The mean of each column, without its NaNs.
fn known_means(x: &Array2<f64>) -> Array1<f64> {
    let mut totals = Array1::<f64>::zeros(x.ncols());
    let mut counts = Array1::<f64>::zeros(x.ncols());
    for row in x.rows() {
        // A missing reading adds 0, so every column does the same work.
        Zip::from(&mut totals).and(&mut counts).and(row).for_each(|total, count, &v| {
            *total += if v.is_nan() { 0.0 } else { v };
            *count += if v.is_nan() { 0.0 } else { 1.0 };
        });
    }
    // With no reading, this is 0 / 0, which is NaN.
    totals / counts
}
