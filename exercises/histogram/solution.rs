use ndarray::{Array1, Array2};

/// How many times each number from 0 to `bins - 1` occurs in `x`.
fn histogram(x: &Array2<u8>, bins: usize) -> Array1<usize> {
    let mut counts = Array1::zeros(bins);
    // ndarray has no `add.at`. A plain `for &v in x` is good Rust here too.
    x.for_each(|&v| counts[usize::from(v)] += 1);
    counts
}
