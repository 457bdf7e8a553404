use ndarray::prelude::*;

/// The highest reading of each day that has any.
fn daily_peaks(days: &Array1<usize>, readings: &Array1<i32>) -> Array1<i32> {
    let (mut rest, mut peaks) = (readings.as_slice().unwrap(), Vec::new());
    for day in days.as_slice().unwrap().chunk_by(|a, b| a == b) {
        let (today, later) = rest.split_at(day.len());
        peaks.push(today.iter().fold(i32::MIN, |top, &v| top.max(v)));
        rest = later;
    }
    Array1::from(peaks)
}
