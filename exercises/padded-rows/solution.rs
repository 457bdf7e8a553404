use ndarray::{Zip, prelude::*};

/// The largest of the first `lengths[r]` values of each row r.
fn row_peaks(table: &Array2<f64>, lengths: &Array1<usize>) -> Array1<f64> {
    let higher = |top: f64, &v: &f64| if v > top { v } else { top };
    // Unlike numpy, this needs no mask, and never reads the padding.
    Zip::from(table.rows()).and(lengths).map_collect(|row, &length| {
        let real = row.slice(s![..length]);
        // One fold over `real` is right too. These eight maxima do not wait for each other.
        let (chunks, rest) = real.as_slice().unwrap().as_chunks::<8>();
        let mut tops = [f64::NEG_INFINITY; 8];
        for chunk in chunks {
            for (top, v) in tops.iter_mut().zip(chunk) {
                *top = higher(*top, v);
            }
        }
        tops.iter().chain(rest).fold(f64::NEG_INFINITY, higher)
    })
}
