use ndarray::prelude::*;

/// Each total divided by its count, or 0 where the count is 0.
fn shares(totals: &Array2<u32>, counts: &Array2<u32>) -> Array2<u32> {
    let (h, w) = totals.dim();
    let mut out = Array2::zeros((h, w));
    for r in 0..h {
        for c in 0..w {
            if counts[[r, c]] > 0 {
                out[[r, c]] = totals[[r, c]] / counts[[r, c]];
            }
        }
    }
    out
}
