use ndarray::{Zip, prelude::*};

/// The median of each run of `2 * reach + 1` values that fits inside `x`.
fn window_median(x: &Array1<f64>, reach: usize) -> Array1<f64> {
    // This sorts one short window at a time, and each comparison decides what happens next.
    Zip::from(x.windows(2 * reach + 1)).map_collect(|window| {
        let mut values = window.to_vec();
        values.sort_by(f64::total_cmp);
        values[reach]
    })
}
