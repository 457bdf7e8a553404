use ndarray::prelude::*;

/// The squared distance from each row of `a` to each row of `b`.
fn squared_distances(a: &Array2<f64>, b: &Array2<f64>) -> Array2<f64> {
    todo!("use a matrix product, and no array with three axes")
}
