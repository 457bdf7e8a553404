use ndarray::{Array1, Array2, Axis, NewAxis, s};

/// For each point, the row number of its nearest centre.
fn nearest_centre(points: &Array2<f64>, centres: &Array2<f64>) -> Array1<usize> {
    // This builds two arrays of shape (n, m, d), and its inner loops have only d turns.
    let points = points.slice(s![.., NewAxis, ..]);
    let squares = (&points - centres).pow2().sum_axis(Axis(2));
    // ndarray has no `argmin`, so an iterator searches each row.
    squares.map_axis(Axis(1), |row| {
        let numbered = row.iter().enumerate();
        numbered.min_by(|a, b| a.1.total_cmp(b.1)).unwrap().0
    })
}
