use ndarray::{Array1, Array2};

/// How many times each number from 0 to `bins - 1` occurs in `x`.
fn histogram(x: &Array2<u8>, bins: usize) -> Array1<usize> {
    let (h, w) = x.dim();
    let mut counts = Array1::zeros(bins);
    for r in 0..h {
        for c in 0..w {
            counts[usize::from(x[[r, c]])] += 1;
        }
    }
    counts
}
