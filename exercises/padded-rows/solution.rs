use ndarray::{Zip, prelude::*};

/// The largest of the first `lengths[r]` values of each row r.
fn row_peaks(table: &Array2<f64>, lengths: &Array1<usize>) -> Array1<f64> {
    // Unlike numpy, this needs no mask, and never reads the padding.
    Zip::from(table.rows()).and(lengths).map_collect(|row, &length| {
        let real = row.slice(s![..length]);
        real.fold(f64::NEG_INFINITY, |top, &v| if v > top { v } else { top })
    })
}
