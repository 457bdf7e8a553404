use ndarray::{Zip, prelude::*};

/// Each total divided by its count, or 0 where the count is 0.
fn shares(totals: &Array2<u32>, counts: &Array2<u32>) -> Array2<u32> {
    todo!("divide only where the count is above 0")
}
