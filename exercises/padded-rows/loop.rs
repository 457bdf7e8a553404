use ndarray::prelude::*;

/// The largest of the first `lengths[r]` values of each row r.
fn row_peaks(table: &Array2<f64>, lengths: &Array1<usize>) -> Array1<f64> {
    let mut out = Array1::<f64>::zeros(table.nrows());
    for r in 0..table.nrows() {
        out[r] = table[[r, 0]];
        for c in 1..lengths[r] {
            out[r] = out[r].max(table[[r, c]]);
        }
    }
    out
}
