use ndarray::{Array2, Axis};

/// Turns each row into positive numbers that add up to 1.
fn softmax(x: &Array2<f64>) -> Array2<f64> {
    // This builds two tables. A loop over the rows needs one.
    let top = x.fold_axis(Axis(1), f64::NEG_INFINITY, |a, &b| a.max(b));
    let e = (x - &top.insert_axis(Axis(1))).exp();
    let total = e.sum_axis(Axis(1));
    e / &total.insert_axis(Axis(1))
}
