use ndarray::Array2;

fn squares(x: &Array2<f64>, floor: f64) -> Array2<f64> {
    todo!()
}
