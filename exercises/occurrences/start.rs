use ndarray::{Zip, prelude::*};

/// For each value, how many times it occurs in `ids`.
fn occurrences(ids: &Array1<i64>) -> Array1<usize> {
    todo!("count each different id once, and give every order its count")
}
