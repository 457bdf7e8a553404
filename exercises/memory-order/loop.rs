/// Multiplies each column by its factor. `x` holds one row after another.
fn scale_columns(x: &mut [f64], factors: &[f64]) {
    let (h, w) = (x.len() / factors.len(), factors.len());
    for c in 0..w {
        for r in 0..h {
            x[r * w + c] *= factors[c];
        }
    }
}
