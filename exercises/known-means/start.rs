use ndarray::{Zip, prelude::*};

/// The mean of each column, without its NaNs.
fn known_means(x: &Array2<f64>) -> Array1<f64> {
    todo!("add up the known readings, and count them")
}
