use ndarray::{Zip, prelude::*};

/// The highest reading of each day that has any.
fn daily_peaks(days: &Array1<usize>, readings: &Array1<i32>) -> Array1<i32> {
    todo!("find where each day starts, and reduce each piece")
}
