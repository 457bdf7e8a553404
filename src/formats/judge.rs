//! The judge's format: `H W k`, then H rows of W characters, with any white space between.

use std::io::{self, Write};

use super::options::Layout;
use super::text::{Text, first_char, is_integer, lines, next_word};
use super::{Input, ReadOptions, grid};
use crate::field::as_slice_mut;
use crate::wording::counted;
use crate::{Error, Field};

pub(super) struct Header<'a> {
    layout: Layout,
    generations: usize,
    rows: &'a str,
}

/// Whether the text is meant as this format, even if it has a fault for `read` to name.
pub(super) fn recognises(text: &Text) -> bool {
    starts(text).any(|start| opens_with_header(text, start) || opens_with_broken_header(start))
}

/// Where a header may start: at the top, or under a title line.
fn starts(text: &Text) -> impl Iterator<Item = &str> {
    let first_lines = text.filled_lines().take(2);
    first_lines.map(|line| text.starting_at(line))
}

fn opens_with_header(text: &Text, mut rest: &str) -> bool {
    let numbers = [(); 3].map(|()| next_word(&mut rest));
    let row = next_word(&mut rest);
    if !numbers.into_iter().all(is_integer) || !row.starts_with(['#', '.']) {
        return false;
    }
    // `1 1 0` is also a row of a grid, and `# words` its closing comment.
    let is_footer =
        |line: &str| line.starts_with("# ") && line.trim_end() != "#" && grid::is_comment(line);
    !(numbers.into_iter().all(is_binary) && lines(text.starting_at(row)).any(is_footer))
}

fn opens_with_broken_header(start: &str) -> bool {
    let mut filled = lines(start).map(str::trim).filter(|line| !line.is_empty());
    let first = filled.next().unwrap_or_default();
    let words: Vec<&str> = first.split_whitespace().take(5).collect();
    if words.iter().copied().all(is_binary) {
        return false;
    }
    let three_numbers = words.len() >= 3 && words[..3].iter().copied().all(is_integer);
    match filled.next() {
        Some(row) if grid::is_symbol_row(row) && !grid::is_comment(row) => {
            first.starts_with(|c: char| c.is_ascii_digit() || c == '-')
        }
        Some(row) => three_numbers && words.len() == 3 && !row.contains(char::is_whitespace),
        None => three_numbers,
    }
}

fn is_binary(word: &str) -> bool {
    word.bytes().all(|byte| matches!(byte, b'0' | b'1'))
}

pub(super) fn header<'a>(text: &'a Text, options: &ReadOptions) -> Result<Header<'a>, Error> {
    let mut rest = starts(text)
        .find(|start| opens_with_header(text, start))
        .or_else(|| starts(text).find(|start| opens_with_broken_header(start)))
        .unwrap_or(text);
    let mut side = |expected: &str| {
        let word = next_word(&mut rest);
        match text.integer(word, expected, options)? {
            side @ 1.. => Ok(side as u128),
            _ => Err(text.unexpected(word, expected)),
        }
    };
    let height = side("the height H of the header `H W k`, at least 1")?;
    let width = side("the width W of the header `H W k`, at least 1")?;
    let k = next_word(&mut rest);
    let expected = format!("the generations k, from 0 to the limit of {}", usize::MAX);
    Ok(Header {
        generations: k.parse().map_err(|_| text.unexpected(k, &expected))?,
        layout: options.layout(height, width)?,
        rows: rest,
    })
}

pub(super) fn read(text: &Text, options: &ReadOptions) -> Result<Input, Error> {
    let header = header(text, options)?;
    let (height, width) = header.layout.content;

    // Check every row first: a header alone must not make us allocate.
    let mut rest = header.rows;
    for found in 0..height {
        if rest.trim_start().is_empty() {
            let (found, height) = (counted(found, "row"), counted(height, "row"));
            let message = format!("the input ends after {found}, expected {height}");
            return Err(text.error(rest, message));
        }
        next_row(text, &mut rest, width)?;
    }
    let extra = next_word(&mut rest);
    if !extra.is_empty() {
        let expected = format!("no more than the header's {}", counted(height, "row"));
        return Err(text.unexpected(extra, &expected));
    }

    let mut rest = header.rows;
    let field = header.layout.paint(|mut cells| {
        for row in cells.rows_mut() {
            let symbols = next_row(text, &mut rest, width)?;
            for (cell, &symbol) in as_slice_mut(row).iter_mut().zip(symbols) {
                *cell = u8::from(symbol == b'#');
            }
        }
        Ok(())
    })?;
    Ok(Input { generations: Some(header.generations), ..Input::plain(field) })
}

fn next_row<'a>(text: &Text, rest: &mut &'a str, width: usize) -> Result<&'a [u8], Error> {
    if let Some((row, tail)) = rest.trim_start().split_at_checked(width)
        && grid::only_symbols(row)
        && tail.chars().next().is_none_or(char::is_whitespace)
    {
        *rest = tail;
        return Ok(row.as_bytes());
    }
    let row = next_word(rest);
    Err(match row.find(|c| c != '#' && c != '.') {
        Some(stray) => text.unexpected(first_char(&row[stray..]), "`#` or `.`"),
        None => {
            let found = counted(row.len(), "cell");
            let message = format!("found a row of {found}, expected the header's width of {width}");
            text.error(&row[row.len().min(width)..], message)
        }
    })
}

pub(crate) fn write(field: &Field, generations: usize, out: &mut dyn Write) -> io::Result<()> {
    let (height, width) = field.dim();
    writeln!(out, "{height} {width} {generations}")?;
    grid::write(field, out)
}
