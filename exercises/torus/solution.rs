//! Exercise 4: a torus, on purpose.

use ndarray::{Array2, s};

/// Fills the border so that the usual eight slices see opposite edges as neighbours.
/// The border may hold anything when this is called.
fn wrap_border(padded: &mut Array2<u8>) {
    // Whole rows first and whole columns second: the columns then carry the corners.
    // Unlike numpy, Rust must take the view that writes and the one that reads together.
    for (border, edge) in [
        (s![0, ..], s![-2, ..]),
        (s![-1, ..], s![1, ..]),
        (s![.., 0], s![.., -2]),
        (s![.., -1], s![.., 1]),
    ] {
        let (mut border, edge) = padded.multi_slice_mut((border, edge));
        border.assign(&edge);
    }
}

#[path = "../checks/torus.rs"]
mod checks;
