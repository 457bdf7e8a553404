use ndarray::prelude::*;

/// The `k` largest values of each row, with the largest first.
fn k_largest(x: &Array2<i8>, k: usize) -> Array2<i8> {
    let (h, w) = x.dim();
    let mut out = Array2::zeros((h, k));
    for r in 0..h {
        let mut left = x.row(r).to_vec();
        for place in 0..k {
            let mut best = 0;
            for c in 0..w - place {
                if left[c] > left[best] {
                    best = c;
                }
            }
            out[[r, place]] = left.remove(best);
        }
    }
    out
}
