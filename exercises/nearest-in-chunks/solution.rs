use ndarray::prelude::*;

/// The distance from each query to its nearest point.
fn nearest(queries: &Array2<f64>, points: &Array2<f64>) -> Array1<f64> {
    let coordinates = points.t().as_standard_layout().into_owned(); // (d, m)
    let mut squares = Array1::<f64>::zeros(points.nrows());
    queries.map_axis(Axis(1), |query| {
        squares.fill(0.0);
        for (from, to) in query.iter().zip(coordinates.rows()) {
            squares.zip_mut_with(&to, |square, to| *square += (from - to).powi(2));
        }
        squares.fold(f64::INFINITY, |least, &it| if it < least { it } else { least }).sqrt()
    })
}
