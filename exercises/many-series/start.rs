use ndarray::{Zip, prelude::*};

/// The level of each tank after each day.
fn levels(flows: &Array2<f64>, capacity: f64) -> Array2<f64> {
    todo!("loop over the days, and do all the tanks at once")
}
