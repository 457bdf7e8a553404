use ndarray::prelude::*;

/// For each value, how many times it occurs in `ids`.
fn occurrences(ids: &Array1<i64>) -> Array1<usize> {
    // Each id takes its position along, so that its count can go back there.
    let mut orders: Vec<(i64, usize)> = ids.iter().copied().zip(0..).collect();
    orders.sort_unstable_by_key(|&(id, _)| id);
    let mut out = Array1::zeros(ids.len());
    for run in orders.chunk_by(|a, b| a.0 == b.0) {
        for &(_, position) in run {
            out[position] = run.len();
        }
    }
    out
}
