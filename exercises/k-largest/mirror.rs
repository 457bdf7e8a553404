use ndarray::prelude::*;

/// The `k` largest values of each row, with the largest first.
fn k_largest(x: &Array2<i8>, k: usize) -> Array2<i8> {
    let mut out = Array2::zeros((x.nrows(), k));
    for (mut best, row) in out.rows_mut().into_iter().zip(x.rows()) {
        // This copies each row, and moves its values about.
        let mut values = row.to_vec();
        values.select_nth_unstable_by(k - 1, |a, b| b.cmp(a));
        values.truncate(k);
        values.sort_unstable_by(|a, b| b.cmp(a));
        best.assign(&aview1(&values));
    }
    out
}
