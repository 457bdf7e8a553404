use ndarray::prelude::*;

/// For each day that has readings, the highest one of each sensor.
fn daily_peaks(days: &Array1<usize>, readings: &Array2<i32>) -> Array2<i32> {
    let (mut start, mut peaks) = (0, Vec::new());
    for day in days.as_slice().unwrap().chunk_by(|a, b| a == b) {
        let today = readings.slice(s![start..start + day.len(), ..]);
        for sensor in today.t().rows() {
            peaks.push(sensor.fold(i32::MIN, |top, &v| top.max(v)));
        }
        start += day.len();
    }
    let d = readings.ncols();
    Array2::from_shape_vec((peaks.len() / d, d), peaks).unwrap()
}
