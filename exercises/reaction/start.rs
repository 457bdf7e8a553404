use ndarray::{Zip, prelude::*};

/// The next `u` and `v`, inside the border.
fn react(u: &Array2<f64>, v: &Array2<f64>, feed: f64) -> (Array2<f64>, Array2<f64>) {
    todo!("spread each array, and make them react")
}
