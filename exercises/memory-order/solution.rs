/// Multiplies each column by its factor. `x` holds one row after another.
fn scale_columns(x: &mut [f64], factors: &[f64]) {
    let (h, w) = (x.len() / factors.len(), factors.len());
    // The inner loop now walks along a row, where values lie side by side.
    for r in 0..h {
        for c in 0..w {
            x[r * w + c] *= factors[c];
        }
    }
}
