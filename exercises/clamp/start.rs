use ndarray::Array2;

/// `x`, with every value brought into the range from `low` to `high`.
fn clamp(x: &Array2<f64>, low: f64, high: f64) -> Array2<f64> {
    todo!("one operation on the whole array")
}
