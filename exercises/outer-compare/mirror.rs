use ndarray::{Array1, Array2, NewAxis, Zip, s};

/// A table that says whether `a[i]` is greater than `b[j]`.
fn beats(a: &Array1<i32>, b: &Array1<i32>) -> Array2<bool> {
    // Each pair is reached through two broadcast views. A loop over the rows needs neither.
    let column = a.slice(s![.., NewAxis]);
    // `>` does not compare arrays, so it cannot broadcast them. `Zip` does.
    let table = column.broadcast((a.len(), b.len())).unwrap();
    Zip::from(table).and_broadcast(b).map_collect(|a, b| a > b)
}
