use ndarray::prelude::*;

/// For each value, how many edges are at most that value.
fn bins(x: &Array1<f64>, edges: &Array1<f64>) -> Array1<usize> {
    let mut out = Array1::zeros(x.len());
    for i in 0..x.len() {
        for j in 0..edges.len() {
            if edges[j] <= x[i] {
                out[i] += 1;
            }
        }
    }
    out
}
