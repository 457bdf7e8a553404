//! Collecting rows of cells whose number and length are not known in advance.

use ndarray::ArrayView2;
use veclife_common::wording::counted;

use super::text::Span;
use super::{Input, ReadOptions, draw};
use crate::Error;

/// The rows so far, and the one being read.
pub struct Collector<'a> {
    pub cells: Vec<u8>,
    pub height: usize,
    pub width: usize,
    options: &'a ReadOptions,
}

impl<'a> Collector<'a> {
    pub fn new(options: &'a ReadOptions) -> Self {
        Collector { cells: Vec::new(), height: 0, width: 0, options }
    }

    /// The number of cells in the row being read.
    pub fn row_length(&self) -> usize {
        self.cells.len() - self.height * self.width
    }

    /// Ends the row that began at `start`, which must be as long as the first.
    pub fn end_row(&mut self, start: Span) -> Result<(), Error> {
        self.ensure_within_limit(start)?;
        let length = self.row_length();
        if self.height > 0 && length != self.width {
            let (found, width) = (counted(length, "cell"), self.width);
            let message = format!("found a row of {found}, expected {width} as in the first row");
            return Err(start.error(message));
        }
        (self.height, self.width) = (self.height + 1, length);
        Ok(())
    }

    pub fn ensure_within_limit(&self, place: Span) -> Result<(), Error> {
        match self.cells.len().max(self.height) as u64 > self.options.max_cells {
            true => Err(self.options.too_large(place.note("the field so far"))),
            false => Ok(()),
        }
    }

    pub fn finish(self) -> Result<Input, Error> {
        let collected = ArrayView2::from_shape((self.height, self.width), &self.cells)
            .expect("every row was checked for length");
        draw(collected.dim(), self.options, |mut cells| cells.assign(&collected))
    }
}
