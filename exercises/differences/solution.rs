use ndarray::{Array1, s};

/// The change from each value to the next one.
fn differences(x: &Array1<f64>) -> Array1<f64> {
    let later = x.slice(s![1..]);
    let earlier = x.slice(s![..-1]);
    &later - &earlier
}
