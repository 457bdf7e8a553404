use ndarray::{Zip, prelude::*};

/// `x`, with each NaN replaced by the last known value before it.
fn fill_forward(x: &Array1<f64>) -> Array1<f64> {
    todo!("carry the last known value forward")
}
