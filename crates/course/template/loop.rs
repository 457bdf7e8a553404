use ndarray::Array2;

fn squares(x: &Array2<f64>, floor: f64) -> Array2<f64> {
    let mut out = Array2::zeros(x.dim());
    for (r, c) in ndarray::indices(x.dim()) {
        out[[r, c]] = x[[r, c]].max(floor).powi(2);
    }
    out
}
