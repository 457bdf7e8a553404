//! Plain-text patterns: `!` comments, then rows of `.` and `O`.

use std::io::{self, Write};

use ndarray::ArrayView2;

use super::pattern::{Bounds, Visit, walk_row};
use super::text::Span;
use super::{Input, ReadOptions, grid};
use crate::Error;

pub fn read(text: Span, options: &ReadOptions) -> Result<Input, Error> {
    let bounds = walk(text, &mut |_| {})?;
    bounds.place(options, |visit| walk(text, visit).map(drop))
}

/// Visits the live cells, and gives the box: from the first row to the last, as wide as the longest.
///
/// A blank line is a dead row only between rows. Editors add blank lines at the ends, unseen.
fn walk(text: Span, visit: Visit) -> Result<Bounds, Error> {
    let (mut row, mut height, mut width) = (0, 0, 0);
    let mut indent = None;
    for line in text.lines().map(Span::trim_end).filter(|line| !line.trim_start().starts_with('!'))
    {
        let cells = line.trim_start();
        if cells.is_empty() {
            row += i128::from(height > 0);
            continue;
        }
        let blanks = line[..line.len() - cells.len()].chars().count();
        if *indent.get_or_insert(blanks) != blanks {
            let message = "found a row indented unlike the first; write dead cells as `.`";
            return Err(line.error(message));
        }
        walk_row(cells, row, 0, visit).map_err(|stray| stray.unexpected("`.`, `O` or `*`"))?;
        row += 1;
        height = row;
        width = width.max(cells.len() as i128);
    }
    Ok(Bounds::at_origin(height, width))
}

pub fn write(cells: ArrayView2<u8>, out: &mut dyn Write) -> io::Result<()> {
    // Without a comment, a field of dead cells would read back as a grid.
    writeln!(out, "!Written by veclife")?;
    grid::write_lines(cells, b'O', out)
}
