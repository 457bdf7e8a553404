use ndarray::prelude::*;

/// The squared distance from each row of `a` to each row of `b`.
fn squared_distances(a: &Array2<f64>, b: &Array2<f64>) -> Array2<f64> {
    let lengths_of_b = b.map_axis(Axis(1), |row| row.dot(&row));
    let mut out = a.dot(&b.t());
    // Large, nearly equal numbers cancel here. For points far from 0, subtract their mean first.
    for (mut products, row) in out.rows_mut().into_iter().zip(a.rows()) {
        let length = row.dot(&row);
        products
            .zip_mut_with(&lengths_of_b, |pq, other| *pq = (length + other - 2.0 * *pq).max(0.0));
    }
    out
}
