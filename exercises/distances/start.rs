use ndarray::{Array2, Axis, NewAxis, s};

/// The distance from each row of `a` to each row of `b`.
fn distances(a: &Array2<f64>, b: &Array2<f64>) -> Array2<f64> {
    todo!("subtract every row from every row, by broadcasting")
}
