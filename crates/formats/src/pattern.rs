//! What the pattern formats share: stretches of live cells on a plane, and the box around them.
//!
//! A reader walks its text twice, to measure and then to paint. So nothing is stored, and
//! nothing is allocated for a pattern that turns out to be too large.

use std::ops::Range;

use ndarray::{Array2, s};

use super::options::Layout;
use super::text::Span;
use super::{Input, ReadOptions, Remedy};
use crate::Error;

/// Live cells side by side. Sums of 64-bit numbers from a file cannot overflow 128 bits.
pub struct Stretch {
    pub row: i128,
    pub columns: Range<i128>,
}

/// Is called with each stretch of a pattern.
pub type Visit<'a> = &'a mut dyn FnMut(Stretch);

/// A rectangle of the plane.
#[derive(Clone, Default)]
pub struct Bounds {
    pub rows: Range<i128>,
    pub columns: Range<i128>,
}

impl Bounds {
    pub fn at_origin(height: i128, width: i128) -> Bounds {
        Bounds { rows: 0..height, columns: 0..width }
    }

    /// Grows to hold the stretch. Empty bounds move to it.
    pub fn include(&mut self, stretch: Stretch) {
        let hull = |a: &Range<i128>, b: Range<i128>| match a.is_empty() {
            true => b,
            false => a.start.min(b.start)..a.end.max(b.end),
        };
        self.rows = hull(&self.rows, stretch.row..stretch.row + 1);
        self.columns = hull(&self.columns, stretch.columns);
    }

    pub fn contains(&self, other: &Bounds) -> bool {
        let inside = |a: &Range<i128>, b: &Range<i128>| a.start <= b.start && b.end <= a.end;
        other.rows.is_empty()
            || (inside(&self.rows, &other.rows) && inside(&self.columns, &other.columns))
    }

    pub fn layout(&self, options: &ReadOptions) -> Result<Layout, Error> {
        let length = |range: &Range<i128>| range.end.abs_diff(range.start);
        options.layout(length(&self.rows), length(&self.columns))
    }

    /// The field that shows this rectangle. `walk` visits only stretches inside it.
    pub fn paint(
        &self,
        options: &ReadOptions,
        walk: impl FnOnce(Visit) -> Result<(), Error>,
    ) -> Result<Array2<u8>, Error> {
        self.layout(options)?.paint(|mut cells| {
            walk(&mut |stretch| {
                let row = (stretch.row - self.rows.start) as usize;
                let [start, end] = [stretch.columns.start, stretch.columns.end]
                    .map(|column| (column - self.columns.start) as usize);
                cells.row_mut(row).slice_move(s![start..end]).fill(1);
            })
        })
    }

    /// Like `paint`, for these live cells on a bounded plane. `origin` is where the file's row 0
    /// and column 0 lie, counted from the centre of the plane as in Golly.
    pub fn place_on_plane(
        &self,
        [height, width]: [i128; 2],
        origin: [i128; 2],
        options: &ReadOptions,
        walk: impl FnOnce(Visit) -> Result<(), Error>,
    ) -> Result<Input, Error> {
        let (top, left) = (-origin[0] - height / 2, -origin[1] - width / 2);
        let plane = Bounds { rows: top..top + height, columns: left..left + width };
        plane.layout(options)?;
        if !plane.contains(self) {
            return Err(Error::Invalid(format!(
                "the pattern has live cells outside its bounded plane :P{width},{height}"
            )));
        }
        plane.paint(options, walk).map(Input::plain)
    }

    /// Like `paint`, for a pattern on the infinite plane, which gets room to grow.
    pub fn place(
        &self,
        options: &ReadOptions,
        walk: impl FnOnce(Visit) -> Result<(), Error>,
    ) -> Result<Input, Error> {
        let Some(margin) = options.default_margin() else {
            return self.paint(options, walk).map(Input::plain);
        };
        let mut input = Input::plain(self.paint(&options.margin(margin), walk)?);
        if margin < options.generations {
            let doubt =
                format!("the margin is {margin} cells, so the pattern may meet the dead edge");
            input.notes.push(options.advise(&doubt, Remedy::ExactMargin(options.generations)));
        }
        Ok(input)
    }
}

/// Visits the live cells of a row of `.` and `O` or `*`. A stray character is the error.
pub fn walk_row<'a>(line: Span<'a>, row: i128, left: i128, visit: Visit) -> Result<(), Span<'a>> {
    for (index, byte) in line.bytes().enumerate() {
        let column = left + index as i128;
        let columns = column..column + 1;
        match byte {
            b'.' => {}
            b'O' | b'o' | b'*' => visit(Stretch { row, columns }),
            _ => return Err(line.skip(index).first_char()),
        }
    }
    Ok(())
}
