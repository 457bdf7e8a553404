use ndarray::prelude::*;

/// The sum of the values in each group.
fn group_sums(values: &Array1<f64>, groups: &Array1<usize>, count: usize) -> Array1<f64> {
    let mut sums = Array1::zeros(count);
    for i in 0..values.len() {
        sums[groups[i]] += values[i];
    }
    sums
}
