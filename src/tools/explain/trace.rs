//! The worked execution of the two-bit method.

use ndarray::Array2;

use super::LARGEST_WINDOW;
use crate::Field;
use crate::methods::in_place;
use crate::tools::window::{Cell, Window, first_live};

/// A trace of up to this many cells is shown whole.
const LONGEST_WHOLE: usize = 25;
/// How many cells a longer one keeps, from each of the stretches that it shows.
const STRETCH: usize = 6;

/// What a two-bit code says of its cell.
pub fn fate(code: u8) -> &'static str {
    ["stays dead", "dies", "is born", "survives"][usize::from(code)]
}

/// What the first pass did at one cell.
pub struct Visit {
    pub cell: Cell,
    /// How many cells since the previous visit shown are left out.
    pub left_out_before: usize,
    pub neighbours: u8,
    pub code: u8,
}

/// The boards are cut to the window.
pub struct Trace {
    pub window: Window,
    pub followed: Option<Cell>,
    pub visits: Vec<Visit>,
    pub before: Array2<u8>,
    pub encoded: Array2<u8>,
    pub after: Array2<u8>,
}

/// The field has cells, and `followed`, if given, is one of them.
pub fn trace(field: &Field, followed: Option<Cell>) -> Trace {
    let centre = followed.unwrap_or_else(|| first_live(field.cells()));
    let window = Window::around(centre, LARGEST_WINDOW, field.dim());
    let mut board = field.cells().to_owned();
    in_place::encode(board.view_mut());

    let (width, total) = (board.ncols(), board.len());
    let mut shown: Vec<usize> = if total <= LONGEST_WHOLE {
        (0..total).collect()
    } else {
        let middle = (centre.0 * width + centre.1).saturating_sub(STRETCH / 2).min(total - STRETCH);
        [0, middle, total - STRETCH].into_iter().flat_map(|start| start..start + STRETCH).collect()
    };
    shown.sort_unstable();
    shown.dedup();
    let mut next_in_order = 0;
    let visits = shown.into_iter().map(|index| {
        let cell = (index / width, index % width);
        let left_out_before = index - std::mem::replace(&mut next_in_order, index + 1);
        // Counted on the encoded board: bit 0 still holds the old state.
        let neighbours = in_place::neighbours(board.view(), cell.0, cell.1);
        Visit { cell, left_out_before, neighbours, code: board[cell] }
    });
    let visits = visits.collect();

    let encoded = window.cut(board.view());
    let mut after = encoded.clone();
    in_place::shift(after.view_mut());
    Trace { before: window.cut(field.cells()), window, followed, visits, encoded, after }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::demos::test_soup;

    #[test]
    fn every_cell_is_shown_or_counted_as_left_out() {
        for (size, cell) in [((5, 5), (0, 0)), ((2, 13), (1, 12)), ((40, 31), (20, 7))] {
            let visits = trace(&test_soup(size, 1), Some(cell)).visits;
            let left_out: usize = visits.iter().map(|visit| visit.left_out_before).sum();
            assert_eq!(visits.len() + left_out, size.0 * size.1);
            assert!(visits.iter().any(|visit| visit.cell == cell));
        }
    }

    #[test]
    fn the_code_holds_the_old_state_and_the_new() {
        let mut field = test_soup((7, 11), 2);
        let shown = trace(&field, None);
        field.step();
        assert_eq!(shown.after, field.cells());
        assert_eq!(shown.encoded, &shown.before + &shown.after * 2);
    }
}
