use ndarray::{Array1, Array2, Axis, NewAxis, s};

/// For each point, the row number of its nearest centre.
fn nearest_centre(points: &Array2<f64>, centres: &Array2<f64>) -> Array1<usize> {
    todo!("make a table of distances, then reduce each row")
}
