use ndarray::{Zip, prelude::*};

/// The length of each run of equal values.
fn run_lengths(x: &Array1<i32>) -> Array1<usize> {
    // Every turn writes the length so far. A change only moves on to the next place, with no branch.
    let mut lengths = vec![1; x.len()];
    let (mut run, mut length) = (0, 1);
    Zip::from(x.slice(s![1..])).and(x.slice(s![..-1])).for_each(|value, before| {
        run += usize::from(value != before);
        length = length * usize::from(value == before) + 1;
        lengths[run] = length;
    });
    lengths.truncate(run + 1);
    Array1::from(lengths)
}
