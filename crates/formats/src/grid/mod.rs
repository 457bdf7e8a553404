//! Tables of cells, as people, spreadsheets, numpy and pandas write them.
//!
//! A table is a head of titles and labels, then a body of rows. Each row is some labels, then cells.

mod body;
mod head;
mod labels;
mod line;
mod table;

use std::io::{self, Write};

use ndarray::ArrayView2;

use super::alphabet::Alphabet;
use super::header::Header;
use super::text::{Span, empty_input};
use super::{Input, ReadOptions};
use crate::Error;
use crate::array::as_slice;
use body::Body;
pub use body::MOST_TITLE_LINES;
pub use head::has_a_word;
use line::{Line, Separator};
pub use line::{is_comment, is_symbol_row};
use table::Table;

pub fn recognises(text: Span) -> bool {
    Body::find(text).is_some()
}

/// Whether the text is meant as a table, although no line of it is a sound row.
pub fn resembles(text: Span) -> bool {
    let first = Body::guess(text).map(|body| body.first);
    first.is_some_and(|row| matches!(row.separator, Separator::Mark(_)) && row.has_a_cell())
}

/// Whether `H W k` stands above the rows.
pub fn has_header(text: Span) -> bool {
    head::split(text).is_some_and(|(head, _)| head.sizes.is_some())
}

pub fn has_column_labels(text: Span) -> bool {
    head::split(text).is_some_and(|(head, _)| head.labels.is_some())
}

/// Whether a line is cells and nothing else.
pub fn is_row(line: Span) -> bool {
    let line = Line::new(line);
    let written_in = |alphabet| line.filled_words().all(|word| line.is_cells(&word, alphabet));
    !line.is_empty() && (written_in(Alphabet::Symbols) || written_in(Alphabet::Numbers))
}

pub fn read(text: Span, options: &ReadOptions) -> Result<Input, Error> {
    let (head, body) = head::split(text).ok_or_else(empty_input)?;
    let header = head.sizes.map(|line| Header::parse(line.words(), options)).transpose()?;
    let table = Table::survey(text, head, body);
    let mut input = table.read(header.as_ref(), options).map_err(|error| match error {
        Error::Syntax { .. } => table.abbreviation().unwrap_or(error),
        error => error,
    })?;
    input.generations = header.map(|header| header.generations);
    Ok(input)
}

pub fn write(cells: ArrayView2<u8>, out: &mut dyn Write) -> io::Result<()> {
    write_lines(cells, b'#', out)
}

/// A line for each row, with `.` for a dead cell.
pub fn write_lines(cells: ArrayView2<u8>, live: u8, out: &mut dyn Write) -> io::Result<()> {
    let symbol = |&cell: &u8| if cell == 1 { live } else { b'.' };
    let mut line = Vec::new();
    for row in cells.rows() {
        line.clear();
        line.extend(as_slice(row).iter().map(symbol));
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(())
}
