use ndarray::{Zip, prelude::*};

/// For each day that has readings, the highest one of each sensor.
fn daily_peaks(days: &Array1<usize>, readings: &Array2<i32>) -> Array2<i32> {
    todo!("find where each day starts, and reduce each piece")
}
