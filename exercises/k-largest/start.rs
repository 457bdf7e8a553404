use ndarray::{Zip, prelude::*};

/// The `k` largest values of each row, with the largest first.
fn k_largest(x: &Array2<i8>, k: usize) -> Array2<i8> {
    todo!("sort each row, or only its largest values")
}
