use ndarray::{Array1, s};

/// The change from each value to the next one.
fn differences(x: &Array1<f64>) -> Array1<f64> {
    todo!("subtract one view from another")
}
