use ndarray::prelude::*;

/// The number of steps until each walker is `distance` away, or 0.
fn first_arrival(steps: &Array2<i32>, distance: i32) -> Array1<usize> {
    todo!("add up the steps, and find the first place that is far enough")
}
