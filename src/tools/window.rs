//! The part of a large field that a lesson shows.

use std::ops::Range;

use ndarray::{Array2, ArrayView2, s};
use veclife_common::page::{Block, prose};

/// A cell's row and column, counted from 0.
pub type Cell = (usize, usize);

pub struct Window {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
    /// The whole field's height and width.
    pub field: (usize, usize),
}

impl Window {
    /// At most `size` cells of the field, as nearly centred on `cell` as the edges allow.
    pub fn around(cell: Cell, size: (usize, usize), field: (usize, usize)) -> Window {
        let span = |centre: usize, most: usize, side: usize| {
            let length = most.min(side);
            let start = centre.saturating_sub(length / 2).min(side - length);
            start..start + length
        };
        let (rows, columns) = (span(cell.0, size.0, field.0), span(cell.1, size.1, field.1));
        Window { rows, columns, field }
    }

    pub fn is_whole(&self) -> bool {
        (self.rows.len(), self.columns.len()) == self.field
    }

    /// The window's part of an array that has the field's shape.
    pub fn cut(&self, array: ArrayView2<u8>) -> Array2<u8> {
        array.slice(s![self.rows.clone(), self.columns.clone()]).to_owned()
    }

    /// Where a cell of the field is in the window.
    pub fn locate(&self, (row, column): Cell) -> Cell {
        (row - self.rows.start, column - self.columns.start)
    }
}

/// The first live cell, which is a better place to look at than an empty corner.
pub fn first_live(cells: ArrayView2<u8>) -> Cell {
    cells.indexed_iter().find(|&(_, &cell)| cell == 1).map_or((0, 0), |(index, _)| index)
}

/// Says what part of the field is shown, unless it is all of it.
pub fn window_note(window: &Window) -> Option<Block> {
    let Window { rows, columns, field: (h, w) } = window;
    (!window.is_whole()).then(|| {
        prose(format!(
            "Showing rows {} to {} and columns {} to {} of the {h}x{w} field.",
            rows.start,
            rows.end - 1,
            columns.start,
            columns.end - 1
        ))
    })
}
