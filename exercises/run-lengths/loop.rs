use ndarray::prelude::*;

/// The length of each run of equal values.
fn run_lengths(x: &Array1<i32>) -> Array1<usize> {
    let mut lengths = vec![1];
    for i in 1..x.len() {
        if x[i] == x[i - 1] {
            *lengths.last_mut().unwrap() += 1;
        } else {
            lengths.push(1);
        }
    }
    Array1::from(lengths)
}
