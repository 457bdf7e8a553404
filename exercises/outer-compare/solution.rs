use ndarray::{Array1, Array2};

/// A table that says whether `a[i]` is greater than `b[j]`.
fn beats(a: &Array1<i32>, b: &Array1<i32>) -> Array2<bool> {
    let mut table = Array2::from_elem((a.len(), b.len()), false);
    // Along a row, the score from `a` stays the same and those from `b` lie side by side.
    for (mut row, &ours) in table.rows_mut().into_iter().zip(a) {
        row.zip_mut_with(b, |wins, &theirs| *wins = ours > theirs);
    }
    table
}
