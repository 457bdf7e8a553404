use ndarray::prelude::*;

/// For each value, how many edges are at most that value.
fn bins(x: &Array1<f64>, edges: &Array1<f64>) -> Array1<usize> {
    todo!("search the sorted edges")
}
