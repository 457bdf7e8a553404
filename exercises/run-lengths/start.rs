use ndarray::{Zip, prelude::*};

/// The length of each run of equal values.
fn run_lengths(x: &Array1<i32>) -> Array1<usize> {
    todo!("find where the runs start, and how far apart that is")
}
