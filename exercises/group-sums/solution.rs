use ndarray::{Zip, prelude::*};

/// The sum of the values in each group.
fn group_sums(values: &Array1<f64>, groups: &Array1<usize>, count: usize) -> Array1<f64> {
    let mut sums = vec![0.0; count];
    Zip::from(values).and(groups).for_each(|value, &group| sums[group] += value);
    Array1::from(sums)
}
