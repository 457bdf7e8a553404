use ndarray::Array2;

/// The distance from each row of `a` to each row of `b`.
fn distances(a: &Array2<f64>, b: &Array2<f64>) -> Array2<f64> {
    // There are few coordinates and many points, so the points make the inner loop.
    let coordinates = b.t().as_standard_layout().into_owned(); // (d, m)
    let mut out = Array2::<f64>::zeros((a.nrows(), b.nrows()));
    for (mut row, point) in out.rows_mut().into_iter().zip(a.rows()) {
        for (from, to) in point.iter().zip(coordinates.rows()) {
            row.zip_mut_with(&to, |square, to| *square += (from - to).powi(2));
        }
        row.mapv_inplace(f64::sqrt);
    }
    out
}
