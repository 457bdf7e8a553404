use ndarray::prelude::*;

/// For each day that has readings, the highest one of each sensor.
fn daily_peaks(days: &Array1<usize>, readings: &Array2<i32>) -> Array2<i32> {
    let (n, d) = readings.dim();
    let (mut peaks, mut count) = (Array2::zeros((n, d)), 0);
    for i in 0..n {
        let is_new = i == 0 || days[i] != days[i - 1];
        if is_new {
            count += 1;
        }
        for c in 0..d {
            if is_new || readings[[i, c]] > peaks[[count - 1, c]] {
                peaks[[count - 1, c]] = readings[[i, c]];
            }
        }
    }
    peaks.slice(s![..count, ..]).to_owned()
}
