use ndarray::{Zip, prelude::*};

/// Each total divided by its count, or 0 where the count is 0.
fn shares(totals: &Array2<u32>, counts: &Array2<u32>) -> Array2<u32> {
    // `checked_div` would be right too. This way, every cell does the same work.
    let share = |&total: &u32, &count: &u32| total / count.max(1) * u32::from(count > 0);
    Zip::from(totals).and(counts).map_collect(share)
}
