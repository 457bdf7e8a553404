use ndarray::prelude::*;

/// The highest reading of each day that has any.
fn daily_peaks(days: &Array1<usize>, readings: &Array1<i32>) -> Array1<i32> {
    let mut peaks = vec![readings[0]];
    for i in 1..days.len() {
        if days[i] == days[i - 1] {
            let peak = peaks.last_mut().unwrap();
            *peak = readings[i].max(*peak);
        } else {
            peaks.push(readings[i]);
        }
    }
    Array1::from(peaks)
}
