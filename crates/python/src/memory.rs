//! A copy that can fail. When `to_owned` finds no memory it aborts, and Python ends with it.

use ndarray::{Array2, ArrayView2};
use veclife::Error;

use crate::error::Failure;

/// A field's cells as an array of their own, in row-major order.
pub fn copy(cells: ArrayView2<u8>) -> Result<Array2<u8>, Failure> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(cells.len()).map_err(|_| Error::OutOfMemory(cells.len() as u128))?;
    if !cells.is_empty() {
        for row in cells.rows() {
            bytes.extend_from_slice(row.as_slice().expect("a field's rows are contiguous"));
        }
    }
    Ok(Array2::from_shape_vec(cells.dim(), bytes).expect("there is one byte for each cell"))
}
