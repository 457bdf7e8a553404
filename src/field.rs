//! The field: cells that are 0 or 1, inside a border that is always dead.

use std::fmt;

use ndarray::{Array2, ArrayView, ArrayView2, ArrayViewMut, ArrayViewMut2, Dimension, s};

use crate::Error;

/// A rectangle of cells, each dead (0) or alive (1), with nothing alive beyond its edge.
///
/// It prints as rows of `#` and `.`, and [parses](str::parse) from any text format.
#[derive(Clone, PartialEq, Eq)]
pub struct Field {
    /// Always in row-major order, which the fast methods rely on.
    padded: Array2<u8>,
}

impl Field {
    /// Copies `field`, a view in any memory order, into a dead border.
    ///
    /// # Errors
    /// [`Error::NotACell`] for a value above 1, and [`Error::OutOfMemory`].
    pub fn new(field: ArrayView2<u8>) -> Result<Field, Error> {
        let (h, w) = field.dim();
        ensure_room_for_padded(h, w)?;
        ensure_cells(field)?;
        let mut padded = Array2::<u8>::zeros((h + 2, w + 2));
        padded.slice_mut(s![1..-1, 1..-1]).assign(&field);
        Ok(Field { padded })
    }

    /// The cells, without the border.
    pub fn cells(&self) -> ArrayView2<'_, u8> {
        self.padded.slice(s![1..-1, 1..-1])
    }

    /// The cells inside their dead border, one cell wide.
    pub fn padded(&self) -> ArrayView2<'_, u8> {
        self.padded.view()
    }

    /// Height and width, without the border.
    pub fn dim(&self) -> (usize, usize) {
        (self.padded.nrows() - 2, self.padded.ncols() - 2)
    }

    /// The number of live cells.
    pub fn population(&self) -> usize {
        // Not `sum()`: that adds in u8, which holds only 255.
        self.padded.fold(0, |total, &c| total + usize::from(c))
    }

    /// A field in which nothing is alive.
    pub(crate) fn dead(height: usize, width: usize) -> Result<Field, Error> {
        ensure_room_for_padded(height, width)?;
        let padded = Array2::zeros((height + 2, width + 2));
        Ok(Field { padded })
    }

    /// The array itself, which is what `slices::neighbours` takes.
    pub(crate) fn padded_array(&self) -> &Array2<u8> {
        &self.padded
    }

    /// The caller writes only 0 and 1.
    pub(crate) fn cells_mut(&mut self) -> ArrayViewMut2<'_, u8> {
        self.padded.slice_mut(s![1..-1, 1..-1])
    }

    /// The caller writes only 0 and 1, and leaves the border dead.
    pub(crate) fn padded_mut(&mut self) -> &mut Array2<u8> {
        &mut self.padded
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.cells().rows() {
            let line: String = row.iter().map(|&cell| symbol(cell)).collect();
            writeln!(f, "{line}")?;
        }
        Ok(())
    }
}

/// A picture, so that a failed `assert_eq!` can be read.
impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (height, width) = self.dim();
        write!(f, "Field {height}x{width}\n{self}")
    }
}

/// How a cell is drawn in text.
pub(crate) fn symbol(cell: u8) -> char {
    if cell == 0 { '.' } else { '#' }
}

/// One row of a field, or whole padded rows, as a plain slice.
pub(crate) fn as_slice<T, D: Dimension>(rows: ArrayView<'_, T, D>) -> &[T] {
    rows.to_slice().expect("a field's rows are contiguous")
}

/// Like [`as_slice`], for writing.
pub(crate) fn as_slice_mut<T, D: Dimension>(rows: ArrayViewMut<'_, T, D>) -> &mut [T] {
    rows.into_slice().expect("a field's rows are contiguous")
}

/// Finds the first value above 1, if there is one.
pub(crate) fn ensure_cells(cells: ArrayView2<u8>) -> Result<(), Error> {
    // A fold has no early exit, so it vectorises; the search runs only on failure.
    if cells.fold(0, |seen, &cell| seen | cell) > 1
        && let Some(((row, column), value)) = cells.indexed_iter().find(|&(_, &cell)| cell > 1)
    {
        let value = value.to_string();
        return Err(Error::NotACell { row, column, value });
    }
    Ok(())
}

fn ensure_room_for_padded(height: usize, width: usize) -> Result<(), Error> {
    ensure_room((height as u128 + 2).saturating_mul(width as u128 + 2))
}

/// Asks for the memory and gives it back untouched, since a failed `zeros` would abort.
pub(crate) fn ensure_room(bytes: u128) -> Result<(), Error> {
    let mut trial = Vec::<u8>::new();
    let granted = usize::try_from(bytes).is_ok_and(|bytes| trial.try_reserve_exact(bytes).is_ok());
    // Otherwise the compiler removes the unused allocation, and it always succeeds.
    std::hint::black_box(trial);
    granted.then_some(()).ok_or(Error::OutOfMemory(bytes))
}
