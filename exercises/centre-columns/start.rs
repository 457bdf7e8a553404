use ndarray::{Array2, Axis};

/// `x`, with the mean of each column taken away from that column.
fn centre_columns(x: &Array2<f64>) -> Array2<f64> {
    todo!("find all the means at once, then subtract them")
}
