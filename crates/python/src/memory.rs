//! A copy that can fail. When `to_owned` finds no memory it aborts, and Python ends with it.

use ndarray::{Array2, ArrayView2};
use veclife::Error;

use crate::error::Failure;

/// An empty vector with room for this many cells.
pub fn room(cells: usize) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(cells).map_err(|_| Error::OutOfMemory(cells as u128))?;
    // Otherwise the compiler may leave out an allocation that is only a test.
    Ok(std::hint::black_box(bytes))
}

/// The cells as an array of their own, in row-major order.
pub fn copy(cells: ArrayView2<u8>) -> Result<Array2<u8>, Failure> {
    let mut bytes = room(cells.len())?;
    if !cells.is_empty() {
        for row in cells.rows() {
            match row.as_slice() {
                Some(whole) => bytes.extend_from_slice(whole),
                None => bytes.extend(row),
            }
        }
    }
    Ok(Array2::from_shape_vec(cells.dim(), bytes).expect("there is one byte for each cell"))
}
