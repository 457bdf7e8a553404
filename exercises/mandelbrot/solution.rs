use ndarray::{Zip, prelude::*};

/// For each point, the number of turns after which it is still inside.
fn escape_times(x: &Array1<f64>, y: &Array1<f64>, limit: u32) -> Array1<u32> {
    let mut counts = Vec::with_capacity(x.len());
    for (x, y) in x.as_slice().unwrap().chunks(8).zip(y.as_slice().unwrap().chunks(8)) {
        let group =
            |part: &[f64]| -> [f64; 8] { std::array::from_fn(|i| part[i.min(x.len() - 1)]) };
        let (cx, cy, mut a, mut b, mut turns) = (group(x), group(y), [0.0; 8], [0.0; 8], [0u64; 8]);
        for _ in 0..limit {
            // A point that has escaped only grows, up to infinity or NaN. It is never counted again.
            for i in 0..8 {
                (a[i], b[i]) = (a[i] * a[i] - b[i] * b[i] + cx[i], 2.0 * a[i] * b[i] + cy[i]);
                turns[i] += u64::from(a[i] * a[i] + b[i] * b[i] <= 4.0);
            }
        }
        counts.extend(turns[..x.len()].iter().map(|&turns| turns as u32));
    }
    Array1::from(counts)
}
