use ndarray::{Zip, prelude::*};

/// Each matrix times its own vector.
fn transform(matrices: &Array3<f64>, vectors: &Array2<f64>) -> Array2<f64> {
    todo!("walk the matrices and the vectors together")
}
