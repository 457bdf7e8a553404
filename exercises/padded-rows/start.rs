use ndarray::{Zip, prelude::*};

/// The largest of the first `lengths[r]` values of each row r.
fn row_peaks(table: &Array2<f64>, lengths: &Array1<usize>) -> Array1<f64> {
    todo!("reduce the real part of each row")
}
