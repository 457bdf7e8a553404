use ndarray::{Array2, Zip};

/// `x`, with each negative value replaced by the one from `spare`.
fn fill_gaps(x: &Array2<f64>, spare: &Array2<f64>) -> Array2<f64> {
    todo!("choose between two whole arrays")
}
