use ndarray::{Array2, Axis};

/// Turns each row into positive numbers that add up to 1.
fn softmax(x: &Array2<f64>) -> Array2<f64> {
    todo!("reduce each row twice, and broadcast the results back")
}
