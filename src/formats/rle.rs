//! Run-length encoded patterns: `#` comments, `x = W, y = H, rule = R`, then `3o$bo!`.

use std::io::{self, Write};

use super::pattern::{Bounds, Run, Visit};
use super::text::{Text, is_integer, lines, next_word, strip_prefix_ignoring_case};
use super::{Input, ReadOptions, rule};
use crate::field::as_slice;
use crate::{Error, Field};

/// What the header and the comments say. Pairs are (rows, columns).
#[derive(Default)]
struct Header {
    size: [i128; 2],
    plane: Option<[i128; 2]>,
    position: Option<[i128; 2]>,
}

/// Whether a header follows the comments. One under a title counts, so that `read` names the title.
pub fn has_header(text: &Text) -> bool {
    let uncommented = text.filled_lines().filter(|line| !line.starts_with('#'));
    uncommented.take(4).any(is_header)
}

/// A data line may start with `x` too, but has no `=`.
fn is_header(line: &str) -> bool {
    let after_x = line.strip_prefix(['x', 'X']);
    after_x.is_some_and(|rest| rest.trim_start().starts_with('='))
}

/// Checks the declared size against the limit.
pub fn check_header(text: &Text, options: &ReadOptions) -> Result<(), Error> {
    let (header, _) = header(text, options)?;
    let [height, width] = header.plane.unwrap_or(header.size);
    Bounds::at_origin(height, width).layout(options).map(drop)
}

pub fn read(text: &Text, options: &ReadOptions) -> Result<Input, Error> {
    let (header, data) = header(text, options)?;
    let [height, width] = header.size;
    let mut live = Bounds::default();
    let [rows, columns] = walk(text, data, options, &mut |run| live.include(run))?;
    let walk_again = |visit: Visit| walk(text, data, options, visit).map(drop);

    let Some([plane_height, plane_width]) = header.plane else {
        let grown = Bounds::at_origin(height.max(rows), width.max(columns));
        return grown.place(options, walk_again);
    };
    if header.position.is_none() && !Bounds::at_origin(height, width).contains(&live) {
        return Err(Error::Invalid(format!(
            "the header says x = {width}, y = {height}, too small to place the pattern on its \
             bounded plane by; the cells need x = {}, y = {}",
            live.columns.end, live.rows.end
        )));
    }
    // The plane, in the pattern's own coordinates.
    let [y, x] = header.position.unwrap_or([-(height / 2), -(width / 2)]);
    let (top, left) = (-y - plane_height / 2, -x - plane_width / 2);
    let plane = Bounds { rows: top..top + plane_height, columns: left..left + plane_width };
    plane.layout(options)?;
    if !plane.contains(&live) {
        return Err(Error::Invalid(format!(
            "the pattern has live cells outside its bounded plane :P{plane_width},{plane_height}"
        )));
    }
    plane.paint(options, walk_again).map(Input::plain)
}

/// Reads the header line and every comment before the end. Gives the text of the data too.
fn header<'a>(text: &'a Text, options: &ReadOptions) -> Result<(Header, &'a str), Error> {
    let mut header = Header::default();
    let mut data = None;
    for line in text.filled_lines() {
        if let Some(named) = rule_comment(line) {
            header.set_rule(text, named, options)?;
        } else if let Some(settings) = strip_prefix_ignoring_case(line, "#CXRLE") {
            if data.is_none() {
                header.set_position(text, settings, options)?;
            }
        } else if line.starts_with('#') {
        } else if is_header(line) {
            if data.is_some() {
                let earlier = text.filled_lines().find(|line| !line.starts_with('#'));
                let expected = "only `#` comments above the one header; start a title with `#N`";
                return Err(text.unexpected(earlier.unwrap_or(line), expected));
            }
            header.set_size_and_rule(text, line, options)?;
            data = Some(text.after(line));
        } else {
            data = data.or(Some(text.starting_at(line)));
            if line.contains('!') {
                break;
            }
        }
    }
    let no_data = || text.unexpected(text.after(text), "a header `x = W, y = H` or RLE data");
    Ok((header, data.ok_or_else(no_data)?))
}

/// The rule of a `#r` line. `#R` normally holds two coordinates, but anything else there is a rule.
fn rule_comment(line: &str) -> Option<&str> {
    let rest = strip_prefix_ignoring_case(line, "#r")?;
    let named = rest.trim_start();
    let is_rule = match named.len() < rest.len() {
        true => named.split_whitespace().count() != 2 || !named.split_whitespace().all(is_integer),
        false => {
            rest.trim_start_matches(['b', 'B', 's', 'S']).starts_with(|c: char| c.is_ascii_digit())
        }
    };
    is_rule.then_some(named)
}

impl Header {
    fn set_size_and_rule(
        &mut self,
        text: &Text,
        line: &str,
        limit: &ReadOptions,
    ) -> Result<(), Error> {
        let mut rest = line;
        for (name, axis, expected) in [("x", 1, "the width x"), ("y", 0, "the height y")] {
            let value = setting(text, rest, name)?;
            let end = value.find(|c: char| c == ',' || c.is_whitespace());
            let (number, tail) = value.split_at(end.unwrap_or(value.len()));
            self.size[axis] = match text.integer(number, expected, limit)? {
                side @ 0.. => side.into(),
                _ => return Err(text.unexpected(number, expected)),
            };
            rest = tail.trim_start_matches(|c: char| c == ',' || c.is_whitespace());
        }
        match rest {
            "" => Ok(()),
            _ => self.set_rule(text, setting(text, rest, "rule")?, limit),
        }
    }

    fn set_rule(&mut self, text: &Text, named: &str, limit: &ReadOptions) -> Result<(), Error> {
        let plane = rule::plane(text, named, limit)?;
        if plane.is_some() && self.plane.is_some() && plane != self.plane {
            return Err(text.unexpected(named, "the same bounded plane as in the earlier rule"));
        }
        self.plane = plane.or(self.plane);
        Ok(())
    }

    fn set_position(
        &mut self,
        text: &Text,
        settings: &str,
        limit: &ReadOptions,
    ) -> Result<(), Error> {
        const EXPECTED: &str = "a position such as `Pos=-3,-2`";
        let Some(start) = settings.to_ascii_lowercase().find("pos") else {
            return Ok(());
        };
        let value = setting(text, &settings[start..], "pos")?;
        let (x, mut rest) =
            value.split_once(',').ok_or_else(|| text.unexpected(value, EXPECTED))?;
        let x = text.integer(x.trim(), EXPECTED, limit)?;
        let y = text.integer(next_word(&mut rest), EXPECTED, limit)?;
        self.position = Some([y.into(), x.into()]);
        Ok(())
    }
}

/// What follows `name =`.
fn setting<'a>(text: &Text, piece: &'a str, name: &str) -> Result<&'a str, Error> {
    strip_prefix_ignoring_case(piece, name)
        .and_then(|rest| rest.trim_start().strip_prefix('='))
        .map(str::trim_start)
        .ok_or_else(|| text.unexpected(piece, &format!("`{name} = ...`")))
}

/// Visits the live runs, and gives the rows and columns that hold every cell written.
fn walk(text: &Text, data: &str, limit: &ReadOptions, visit: Visit) -> Result<[i128; 2], Error> {
    let (mut row, mut column) = (0, 0);
    let mut extent = [0, 0];
    // A count's first digit, and its value so far: a line break may fall inside it.
    let mut count: Option<(&str, i64)> = None;
    for line in lines(data).map(str::trim) {
        if line.starts_with('#') {
            continue;
        }
        for (index, tag) in line.char_indices().filter(|(_, c)| !c.is_whitespace()) {
            if let Some(digit) = tag.to_digit(10) {
                let (start, value) = count.unwrap_or((&line[index..], 0));
                let value = value.checked_mul(10).and_then(|v| v.checked_add(digit.into()));
                let too_large = || text.too_large(leading_digits(start), limit);
                count = Some((start, value.ok_or_else(too_large)?));
                continue;
            }
            let length = match count.take() {
                Some((start, 0)) => {
                    return Err(text.unexpected(leading_digits(start), "a count of at least 1"));
                }
                count => count.map_or(1, |(_, value)| i128::from(value)),
            };
            let columns = column..column + length;
            match tag {
                '!' => return Ok(extent),
                '$' => {
                    (row, column) = (row + length, 0);
                    continue;
                }
                'b' | '.' => {}
                'o' | 'A' | 'x' | 'y' | 'z' => visit(Run { row, columns }),
                _ => {
                    let stray = &line[index..index + tag.len_utf8()];
                    let expected = "RLE data: a count, `b` (dead), `o` (live), `$` or `!`";
                    return Err(text.unexpected(stray, expected));
                }
            }
            column += length;
            extent = [row + 1, extent[1].max(column)];
        }
    }
    match count {
        Some((start, _)) => Err(text.error(start, "the data ends after a count, expected its tag")),
        None => Ok(extent),
    }
}

fn leading_digits(piece: &str) -> &str {
    let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit());
    &piece[..piece.len() - rest.len()]
}

pub fn write(field: &Field, out: &mut dyn Write) -> io::Result<()> {
    const LONGEST_LINE: usize = 70;
    let (h, w) = field.dim();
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
    for (index, row) in field.cells().rows().into_iter().enumerate() {
        let row = as_slice(row);
        let Some(last_live) = row.iter().rposition(|&cell| cell == 1) else {
            continue;
        };
        if index > current_row {
            item(index - current_row, '$')?;
        }
        current_row = index;
        for run in row[..=last_live].chunk_by(PartialEq::eq) {
            item(run.len(), if run[0] == 1 { 'o' } else { 'b' })?;
        }
    }
    item(1, '!')?;
    writeln!(out)
}
