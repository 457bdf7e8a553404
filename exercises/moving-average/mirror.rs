use ndarray::{Array1, Axis, concatenate, s};

/// The mean of each run of `window` values that fits inside `x`.
fn moving_average(x: &Array1<f64>, window: usize) -> Array1<f64> {
    // This stores every running sum. An iterator needs only the latest.
    let mut sums = concatenate![Axis(0), [0.0], x.view()];
    sums.accumulate_axis_inplace(Axis(0), |&before, v| *v += before);
    let later = sums.slice(s![window..]);
    let earlier = sums.slice(s![..sums.len() - window]);
    (&later - &earlier) / window as f64
}
