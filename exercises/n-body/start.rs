use ndarray::{Zip, prelude::*};

/// The pull of all the other bodies on each body.
fn pulls(places: &Array2<f64>, masses: &Array1<f64>) -> Array2<f64> {
    todo!("work on all pairs, but keep each body from pulling itself")
}
