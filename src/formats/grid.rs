//! Rows with no header: `#` and `.`, or 0 and 1, run together or separated.

use std::io::{self, Write};

use super::rows::{Rows, cell};
use super::text::{Text, empty_input, first_char};
use super::{Input, ReadOptions};
use crate::field::as_slice;
use crate::{Error, Field};

const NUMBER: &str = "0 or 1";

pub fn read(text: &Text, options: &ReadOptions) -> Result<Input, Error> {
    // A spreadsheet writes its blank rows as separators alone.
    let lines = text.lines().filter(|line| !line.chars().all(is_separator));
    // Among numbers `#` starts a comment, as `np.savetxt` writes them; otherwise it is a cell.
    let first_row = lines.clone().find(|line| !line.trim_start().starts_with('#'));
    let numbers = first_row.is_some_and(|row| !unquoted(row).starts_with(['.', '#']));
    let no_dots = !numbers && !text.contains('.');
    let mut rows = Rows::default();
    let mut first = None;
    for line in lines.map(str::trim_end) {
        let row = line.trim_start();
        match numbers {
            true if is_comment(row) => continue,
            true => read_numbers(text, row, &mut rows.cells)?,
            false => read_symbols(text, row, &mut rows.cells)?,
        }
        rows.end_row(text, row, options)?;
        // Blanks that stand for dead cells would shift a row without changing its length.
        let first: &str = first.get_or_insert(line);
        let tabs = |line: &str| line.len() - line.trim_start_matches('\t').len();
        if (no_dots && line != first) || (row.contains('\t') && tabs(line) != tabs(first)) {
            let message = "found a row spaced unlike the first; write dead cells as `.` or 0";
            return Err(text.error(line, message));
        }
    }
    if rows.cells.is_empty() {
        return Err(empty_input());
    }
    rows.finish(options)
}

/// A line that could be a row is not skipped: `##.`, or `#N/A,1,0` from a spreadsheet.
pub fn is_comment(line: &str) -> bool {
    let Some(rest) = line.strip_prefix('#') else {
        return false;
    };
    let word = rest.split(is_separator).next().unwrap_or_default();
    if rest.starts_with(char::is_whitespace) {
        !is_symbol_row(line) || rest.split(is_separator).any(|word| word.len() > 1)
    } else {
        let spreadsheet_error = word == "N/A" || word.ends_with(['!', '?']);
        rest.is_empty() || !(only_symbols(word) || cell(word).is_some() || spreadsheet_error)
    }
}

fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';') || character.is_whitespace()
}

/// Whether every byte is `#` or `.`. With no early exit, the loop vectorises.
pub fn only_symbols(row: &str) -> bool {
    let is_symbol = |byte| (byte == b'#') | (byte == b'.');
    row.bytes().fold(true, |all, byte| all & is_symbol(byte))
}

/// Whether a line holds `#` or `.`, and nothing else but separators.
pub fn is_symbol_row(line: &str) -> bool {
    line.contains(['#', '.']) && line.chars().all(|c| matches!(c, '#' | '.') || is_separator(c))
}

fn read_symbols(text: &Text, line: &str, cells: &mut Vec<u8>) -> Result<(), Error> {
    const EXPECTED: &str = "`#` or `.`";
    for_each_word(line, |word| {
        if word.is_empty() || !only_symbols(word) {
            let stray = word.trim_start_matches(['#', '.']);
            return Err(text.unexpected(first_char(stray), EXPECTED));
        }
        cells.extend(word.bytes().map(|byte| u8::from(byte == b'#')));
        Ok(())
    })
}

fn read_numbers(text: &Text, line: &str, cells: &mut Vec<u8>) -> Result<(), Error> {
    let stray = line.trim_start_matches(['0', '1']);
    if stray.is_empty() {
        cells.extend(line.bytes().map(|digit| digit - b'0'));
        return Ok(());
    }
    if line.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(text.unexpected(first_char(stray), NUMBER));
    }
    for_each_word(line, |word| {
        // Between semicolons or tabs, a comma is a decimal point.
        let value = cell(word).or_else(|| cell(&word.replacen(',', ".", 1)));
        cells.push(value.ok_or_else(|| text.unexpected(word, NUMBER))?);
        Ok(())
    })
}

/// Splits a line at one kind of separator, so that an empty cell is seen and not skipped.
fn for_each_word(line: &str, visit: impl FnMut(&str) -> Result<(), Error>) -> Result<(), Error> {
    let tabs = line.contains('\t') && !line.contains(",\t");
    let separator = match (line.contains(';'), tabs, line.contains(',')) {
        (true, ..) => ';',
        (_, true, _) => '\t',
        (.., true) => ',',
        _ if only_symbols(line) => return [line].into_iter().try_for_each(visit),
        _ => return line.split_whitespace().map(unquoted).try_for_each(visit),
    };
    let words = line.strip_suffix(separator).unwrap_or(line);
    words.split(separator).map(unquoted).try_for_each(visit)
}

fn unquoted(word: &str) -> &str {
    word.trim().trim_matches('"')
}

pub fn write(field: &Field, out: &mut dyn Write) -> io::Result<()> {
    write_rows(field, b'#', out)
}

/// A line for each row, with `.` for a dead cell.
pub fn write_rows(field: &Field, live: u8, out: &mut dyn Write) -> io::Result<()> {
    let symbol = |&cell: &u8| if cell == 1 { live } else { b'.' };
    let mut line = Vec::new();
    for row in field.cells().rows() {
        line.clear();
        line.extend(as_slice(row).iter().map(symbol));
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(())
}
