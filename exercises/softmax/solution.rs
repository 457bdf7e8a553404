use ndarray::Array2;

/// Turns each row into positive numbers that add up to 1.
fn softmax(x: &Array2<f64>) -> Array2<f64> {
    let mut out = x.clone();
    for mut row in out.rows_mut() {
        let top = row.fold(f64::NEG_INFINITY, |top, &v| if v > top { v } else { top });
        row.mapv_inplace(|v| (v - top).exp());
        row *= 1.0 / row.sum();
    }
    out
}
