//! The field: cells that are 0 or 1, inside a border that is always dead.

use std::fmt;

use ndarray::{Array2, ArrayView, ArrayView2, ArrayViewMut, ArrayViewMut2, Dimension, s};
use veclife_common::wording::symbol;
use veclife_formats::{ensure_cells, ensure_room};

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
        ensure_room((h as u128 + 2).saturating_mul(w as u128 + 2))?;
        ensure_cells(field)?;
        let mut padded = Array2::<u8>::zeros((h + 2, w + 2));
        padded.slice_mut(s![1..-1, 1..-1]).assign(&field);
        Ok(Field { padded })
    }

    /// The cells, without the border.
    pub fn cells(&self) -> ArrayView2<'_, u8> {
        self.padded.slice(s![1..-1, 1..-1])
    }

    /// The cells as a row-major array, in the memory that the field had.
    pub fn into_cells(self) -> Array2<u8> {
        let (h, w) = self.dim();
        let (mut bytes, offset) = self.padded.into_raw_vec_and_offset();
        for row in 0..h {
            let start = offset.unwrap_or(0) + (row + 1) * (w + 2) + 1;
            bytes.copy_within(start..start + w, row * w);
        }
        bytes.truncate(h * w);
        Array2::from_shape_vec((h, w), bytes).expect("there is one byte for each cell")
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

    /// The caller gives only 0 and 1, in row-major order and inside a dead border.
    pub(crate) fn from_padded(padded: Array2<u8>) -> Field {
        Field { padded }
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

/// One row of a field, or whole padded rows, as a plain slice.
pub(crate) fn as_slice<T, D: Dimension>(rows: ArrayView<'_, T, D>) -> &[T] {
    rows.to_slice().expect("a field's rows are contiguous")
}

/// Like [`as_slice`], for writing.
pub(crate) fn as_slice_mut<T, D: Dimension>(rows: ArrayViewMut<'_, T, D>) -> &mut [T] {
    rows.into_slice().expect("a field's rows are contiguous")
}
