use ndarray::{Zip, prelude::*};

/// For each point, the number of turns after which it is still inside.
fn escape_times(x: &Array1<f64>, y: &Array1<f64>, limit: u32) -> Array1<u32> {
    todo!("loop over the turns, and not over the points")
}
