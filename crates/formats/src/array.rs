//! Arrays of cells: making one, checking one, and reaching its rows.

use ndarray::{Array2, ArrayView1, ArrayView2, ArrayViewMut1};

use crate::Error;

/// Dead cells, with one more on each side as a border.
pub fn dead_padded((height, width): (usize, usize)) -> Result<Array2<u8>, Error> {
    ensure_room((height as u128 + 2).saturating_mul(width as u128 + 2))?;
    Ok(Array2::zeros((height + 2, width + 2)))
}

/// Finds the first value above 1, if there is one.
pub fn ensure_cells(cells: ArrayView2<u8>) -> Result<(), Error> {
    // A fold has no early exit, so it vectorises; the search runs only on failure.
    if cells.fold(0, |seen, &cell| seen | cell) > 1
        && let Some(((row, column), value)) = cells.indexed_iter().find(|&(_, &cell)| cell > 1)
    {
        let value = value.to_string();
        return Err(Error::NotACell { row, column, value });
    }
    Ok(())
}

/// Asks for the memory and gives it back untouched, since a failed `zeros` would abort.
pub fn ensure_room(bytes: u128) -> Result<(), Error> {
    let mut trial = Vec::<u8>::new();
    let granted = usize::try_from(bytes).is_ok_and(|bytes| trial.try_reserve_exact(bytes).is_ok());
    // Otherwise the compiler removes the unused allocation, and it always succeeds.
    std::hint::black_box(trial);
    granted.then_some(()).ok_or(Error::OutOfMemory(bytes))
}

pub(crate) fn as_slice(row: ArrayView1<'_, u8>) -> &[u8] {
    row.to_slice().expect("the rows are contiguous")
}

pub(crate) fn as_slice_mut(row: ArrayViewMut1<'_, u8>) -> &mut [u8] {
    row.into_slice().expect("the rows are contiguous")
}
