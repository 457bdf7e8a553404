//! Run-length encoded patterns: `#` comments, `x = W, y = H, rule = R`, then `3o$bo!`.

mod header;

use std::io::{self, Write};

use ndarray::ArrayView2;

use super::pattern::{Bounds, Stretch, Visit};
use super::text::Span;
use super::{Input, ReadOptions, json};
use crate::Error;
use crate::array::as_slice;
use header::{Header, is_header};

/// Whether a header follows the comments. One under a title counts, so that `read` names the title.
pub fn has_header(text: Span) -> bool {
    let mut lines = text.filled_lines().filter(|line| !line.starts_with('#')).take(4);
    // `x = [[0, 1]]` is a list with a name.
    lines.any(|line| is_header(line) && json::find_start(line).is_none())
}

pub fn read(text: Span, options: &ReadOptions) -> Result<Input, Error> {
    let (mut header, data) = Header::read(text, options)?;
    let [height, width] = header.plane.size.unwrap_or(header.size);
    Bounds::at_origin(height, width).layout(options)?;

    let mut live = Bounds::default();
    let walked = walk(data, options, &mut |stretch| live.include(stretch));
    // The input may be only the opening of a long line, which then ends in a fault.
    if walked.is_err() && header.plane.size.is_none() {
        live.layout(options)?;
    }
    let Walked { extent: [rows, columns], end } = walked?;
    let walk_again = |visit: Visit| walk(data, options, visit).map(drop);
    let mut input = match header.plane.size {
        Some(plane) => {
            let origin = header.origin([live.rows.end, live.columns.end])?;
            live.place_on_plane(plane, origin, options, walk_again)?
        }
        None => {
            Bounds::at_origin(height.max(rows), width.max(columns)).place(options, walk_again)?
        }
    };

    let ending = match end {
        Some(end) => {
            let mut more = end.after().filled_lines().filter(|line| !line.starts_with('#'));
            more.next().map(|line| line.note("skipped the text after the closing `!`"))
        }
        None => {
            let doubt = "the data has no closing `!`, so the file may be cut short";
            Some(text.trim_end().after().note(doubt))
        }
    };
    input.notes.splice(..0, header.notes.into_iter().chain(header.plane.note()).chain(ending));
    Ok(input)
}

struct Walked<'a> {
    /// The rows and columns that hold every cell written.
    extent: [i128; 2],
    /// The closing `!`.
    end: Option<Span<'a>>,
}

/// Visits the live cells.
fn walk<'a>(data: Span<'a>, limit: &ReadOptions, visit: Visit) -> Result<Walked<'a>, Error> {
    let (mut row, mut column) = (0, 0);
    let mut extent = [0, 0];
    // A count's place, and its value so far: a line break may fall inside it.
    let mut count: Option<(Span, i64)> = None;
    let digits = |start: Span<'a>| start.split_while(|c| c.is_ascii_digit()).0;
    for line in data.filled_lines().filter(|line| !line.starts_with('#')) {
        for (index, tag) in line.char_indices().filter(|(_, c)| !c.is_whitespace()) {
            if let Some(digit) = tag.to_digit(10) {
                let (start, value) = count.unwrap_or_else(|| (line.skip(index), 0));
                let value = value.checked_mul(10).and_then(|v| v.checked_add(digit.into()));
                count = Some((start, value.ok_or_else(|| digits(start).too_large(limit))?));
                continue;
            }
            let length = match count.take() {
                Some((start, 0)) => return Err(digits(start).unexpected("a count of at least 1")),
                count => count.map_or(1, |(_, value)| i128::from(value)),
            };
            let columns = column..column + length;
            match tag {
                '!' => return Ok(Walked { extent, end: Some(line.skip(index).first_char()) }),
                '$' => {
                    (row, column) = (row + length, 0);
                    continue;
                }
                'b' | '.' => {}
                'o' | 'A' | 'x' | 'y' | 'z' => visit(Stretch { row, columns }),
                _ => {
                    let expected = "RLE data: a count, `b` (dead), `o` (live), `$` or `!`";
                    return Err(line.skip(index).first_char().unexpected(expected));
                }
            }
            column += length;
            extent = [row + 1, extent[1].max(column)];
        }
    }
    match count {
        Some((start, _)) => Err(start.error(
            "the data ends after a count, expected its tag and a closing `!`; the file may be cut short",
        )),
        None => Ok(Walked { extent, end: None }),
    }
}

pub fn write(cells: ArrayView2<u8>, out: &mut dyn Write) -> io::Result<()> {
    const LONGEST_LINE: usize = 70;
    let (h, w) = cells.dim();
    writeln!(out, "x = {w}, y = {h}, rule = B3/S23:P{w},{h}")?;
    let mut line_length = 0;
    let mut item = |count: usize, tag: char| {
        let digits = if count == 1 { 0 } else { count.ilog10() + 1 };
        let length = digits as usize + 1;
        if line_length + length > LONGEST_LINE {
            line_length = 0;
            writeln!(out)?;
        }
        line_length += length;
        match count {
            1 => write!(out, "{tag}"),
            _ => write!(out, "{count}{tag}"),
        }
    };
    let mut current_row = 0;
    for (index, row) in cells.rows().into_iter().enumerate() {
        let row = as_slice(row);
        let Some(last_live) = row.iter().rposition(|&cell| cell == 1) else {
            continue;
        };
        if index > current_row {
            item(index - current_row, '$')?;
        }
        current_row = index;
        for stretch in row[..=last_live].chunk_by(PartialEq::eq) {
            item(stretch.len(), if stretch[0] == 1 { 'o' } else { 'b' })?;
        }
    }
    item(1, '!')?;
    writeln!(out)
}
