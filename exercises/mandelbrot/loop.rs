use ndarray::prelude::*;

/// For each point, the number of turns after which it is still inside.
fn escape_times(x: &Array1<f64>, y: &Array1<f64>, limit: u32) -> Array1<u32> {
    let mut counts = Array1::zeros(x.len());
    for i in 0..x.len() {
        let (mut a, mut b) = (0.0, 0.0);
        for _ in 0..limit {
            (a, b) = (a * a - b * b + x[i], 2.0 * a * b + y[i]);
            if a * a + b * b > 4.0 {
                break;
            }
            counts[i] += 1;
        }
    }
    counts
}
