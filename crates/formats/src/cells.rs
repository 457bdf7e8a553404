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

/// Visits the live cells, and gives the box: every row, as wide as the longest.
fn walk(text: Span, visit: Visit) -> Result<Bounds, Error> {
    let (mut height, mut width) = (0, 0);
    let mut indent = None;
    for line in text.lines().map(Span::trim_end) {
        let cells = line.trim_start();
        if cells.starts_with('!') {
            // Blank lines among the opening comments are not rows.
            height = if indent.is_none() { 0 } else { height };
            continue;
        }
        let blanks = line[..line.len() - cells.len()].chars().count();
        if !cells.is_empty() && *indent.get_or_insert(blanks) != blanks {
            let message = "found a row indented unlike the first; write dead cells as `.`";
            return Err(line.error(message));
        }
        walk_row(cells, height, 0, visit).map_err(|stray| stray.unexpected("`.`, `O` or `*`"))?;
        height += 1;
        width = width.max(cells.len() as i128);
    }
    Ok(Bounds::at_origin(height, width))
}

pub fn write(cells: ArrayView2<u8>, out: &mut dyn Write) -> io::Result<()> {
    // Without a comment, a field of dead cells would read back as a grid.
    writeln!(out, "!Written by veclife")?;
    grid::write_lines(cells, b'O', out)
}
