use ndarray::prelude::*;

/// The distance from each query to its nearest point.
fn nearest(queries: &Array2<f64>, points: &Array2<f64>) -> Array1<f64> {
    todo!("compare a few queries at a time with all the points")
}
