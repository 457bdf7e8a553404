//! The `judge` format: `H W k`, then H rows of W characters, with any white space between.

use std::io::{self, Write};

use ndarray::ArrayView2;

use super::alphabet::Alphabet;
use super::header::Header;
use super::text::{Skipped, Span, is_integer};
use super::{Input, ReadOptions, grid};
use crate::Error;
use crate::array::as_slice_mut;

/// Where the header starts, if the text is meant as this format. It may have a fault for `read`
/// to name.
pub(super) fn find_header(text: Span<'_>) -> Option<Span<'_>> {
    let mut title_lines = 0;
    let is_title = |line: &Span| {
        title_lines += usize::from(!grid::is_comment(line));
        title_lines <= grid::MOST_TITLE_LINES && !grid::is_row(*line)
    };
    let titles = text.filled_lines().take_while(is_title).count();
    let starts = |count| text.filled_lines().take(count).map(Span::onwards);
    // A title of one line may be anything, even a test's number that looks like a row.
    let sound = starts(titles.max(1) + 1).find(|&start| opens_with_header(start));
    let start = sound.or_else(|| starts(titles).find(|&start| opens_with_broken_header(start)))?;
    // The labels `0 1 2` are not a header with a height of 0.
    let in_doubt = sound.is_none() || start.starts_with('0');
    (!(in_doubt && grid::has_column_labels(text))).then_some(start)
}

fn opens_with_header(mut rest: Span) -> bool {
    let numbers = [(); 3].map(|()| rest.next_word().as_str());
    let rows = rest.trim_start();
    if !numbers.into_iter().all(is_integer) || !rows.starts_with(['#', '.']) {
        return false;
    }
    // `1 1 0` is also a row of a grid, and `# words` its closing comment.
    let is_footer = |line: Span| line.starts_with("# ") && line.trim_end().len() > 1;
    let binary = numbers.into_iter().all(|number| Alphabet::Numbers.spells(number));
    !(binary && rows.lines().any(|line| is_footer(line) && grid::is_comment(&line)))
}

fn opens_with_broken_header(start: Span) -> bool {
    let mut filled = start.filled_lines();
    let first = filled.next().map_or("", Span::as_str);
    let words: Vec<&str> = first.split_whitespace().take(5).collect();
    let numbers = words.iter().filter(|word| is_integer(word)).count();
    let three_integers = words.len() >= 3 && words[..3].iter().copied().all(is_integer);
    match filled.next() {
        Some(row) if grid::is_symbol_row(&row) && !grid::is_comment(&row) => {
            let numeric = first.starts_with(|c: char| c.is_ascii_digit()) || numbers >= 2;
            numeric && words.len() > 1 && !grid::has_a_word(first)
        }
        // Rows of numbers below a header are read as a table.
        Some(row) if row.starts_with(|c: char| c.is_ascii_digit()) || grid::is_row(row) => false,
        Some(row) => three_integers && words.len() == 3 && !row.contains(char::is_whitespace),
        None => three_integers && words.len() == 3,
    }
}

pub(super) fn read(text: Span, options: &ReadOptions) -> Result<Input, Error> {
    let start = match find_header(text) {
        Some(start) => start,
        None if grid::has_header(text) => return grid::read(text, options),
        None => text,
    };
    let mut body = start;
    let header = Header::parse(std::iter::repeat_with(|| body.next_word()), options)?;

    // Check every row first: a header alone must not make us allocate.
    let (mut rest, mut found) = (body, 0);
    while !rest.trim_start().is_empty() {
        next_row(&mut rest, found, &header)?;
        found += 1;
    }
    header.check_end(rest, found)?;

    let field = header.layout.paint(|mut cells| {
        for (index, row) in cells.rows_mut().into_iter().enumerate() {
            let symbols = next_row(&mut body, index, &header)?;
            for (cell, value) in as_slice_mut(row).iter_mut().zip(Alphabet::Symbols.cells(symbols))
            {
                *cell = value;
            }
        }
        Ok(())
    })?;
    let notes = Vec::from_iter(Skipped::of(text.before(start).filled_lines()).note_as_title());
    Ok(Input { generations: Some(header.generations), notes, ..Input::plain(field) })
}

fn next_row<'a>(rest: &mut Span<'a>, index: usize, header: &Header) -> Result<&'a str, Error> {
    let (height, width) = header.layout.content;
    let start = rest.trim_start();
    // The quick way does not search for the end of the word.
    if let Some((row, tail)) = start.as_str().split_at_checked(width)
        && index < height
        && Alphabet::Symbols.spells(row)
        && tail.chars().next().is_none_or(char::is_whitespace)
    {
        *rest = start.skip(width);
        return Ok(row);
    }
    let row = rest.next_word();
    if index < height && !Alphabet::Symbols.spells(&row) {
        return Err(Alphabet::Symbols.refuse_character(row));
    }
    let fault = if index < height { row.skip(row.len().min(width)) } else { row };
    header.check_row(fault, index, row.len()).map(|()| row.as_str())
}

pub(crate) fn write(cells: ArrayView2<u8>, out: &mut dyn Write) -> io::Result<()> {
    let (height, width) = cells.dim();
    writeln!(out, "{height} {width} 0")?;
    grid::write(cells, out)
}
