use ndarray::{Zip, prelude::*};

/// The sum of the values in each group.
fn group_sums(values: &Array1<f64>, groups: &Array1<usize>, count: usize) -> Array1<f64> {
    todo!("let each value choose the sum that it adds to")
}
