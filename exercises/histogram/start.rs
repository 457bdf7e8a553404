use ndarray::{Array1, Array2};

/// How many times each number from 0 to `bins - 1` occurs in `x`.
fn histogram(x: &Array2<u8>, bins: usize) -> Array1<usize> {
    todo!("let each value choose the counter that it adds to")
}
