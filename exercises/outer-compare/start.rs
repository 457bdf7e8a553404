use ndarray::{Array1, Array2, NewAxis, Zip, s};

/// A table that says whether `a[i]` is greater than `b[j]`.
fn beats(a: &Array1<i32>, b: &Array1<i32>) -> Array2<bool> {
    todo!("compare a column with a row")
}
