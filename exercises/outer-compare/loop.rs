use ndarray::{Array1, Array2};

/// A table that says whether `a[i]` is greater than `b[j]`.
fn beats(a: &Array1<i32>, b: &Array1<i32>) -> Array2<bool> {
    let (n, m) = (a.len(), b.len());
    let mut out = Array2::from_elem((n, m), false);
    for i in 0..n {
        for j in 0..m {
            out[[i, j]] = a[i] > b[j];
        }
    }
    out
}
