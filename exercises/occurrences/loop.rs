use ndarray::prelude::*;

/// For each value, how many times it occurs in `ids`.
fn occurrences(ids: &Array1<i64>) -> Array1<usize> {
    let mut out = Array1::zeros(ids.len());
    for i in 0..ids.len() {
        for j in 0..ids.len() {
            if ids[j] == ids[i] {
                out[i] += 1;
            }
        }
    }
    out
}
