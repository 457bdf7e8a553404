//! Telling a text format from its content.

use super::text::{Span, is_letter};
use super::{InputFormat, ReadOptions, Remedy, grid, json, judge_text, lif, rle};
use crate::Error;

/// The format that a text is meant to be in, so that its reader can name any fault.
pub fn text_format(text: Span, options: &ReadOptions) -> Result<InputFormat, Error> {
    let first = text.filled_lines().next().unwrap_or(text);
    if lif::recognises(text) {
        Ok(InputFormat::Lif)
    } else if text.filled_lines().all(|line| line.starts_with('#') && line.contains(is_letter)) {
        // This spares a file of comments the many walks below.
        Err(text.trim_end().after().take(0).unexpected("a field below the comments"))
    } else if first.starts_with('!') && judge_text::find_header(text).is_none() {
        Ok(InputFormat::Cells)
    } else if rle::has_header(text) {
        Ok(InputFormat::Rle)
    } else if json::find_start(text).is_some() {
        Ok(InputFormat::Json)
    } else if judge_text::find_header(text).is_some() {
        Ok(InputFormat::Judge)
    } else {
        headerless_format(text, first, options)
    }
}

fn headerless_format(text: Span, first: Span, options: &ReadOptions) -> Result<InputFormat, Error> {
    let (commented, data) = Census::take(text);
    if data.lines > 1 && data.has("o") && data.only(".o") && commented.lines == 0 {
        let doubt = "rows of `.` and `o` could be the rows of a cells file, or RLE, where line \
                     breaks mean nothing";
        let remedy = Remedy::ChooseFormat(InputFormat::Cells, InputFormat::Rle);
        return Err(first.error(options.advise(doubt, remedy)));
    }
    // A stray `o` in a grid must not turn it into a pattern, so RLE needs a second sign.
    let counted = data.has("23456789") || (data.has("b") && data.has("o"));
    let lone_word = data.lines == 1 && !data.has(" \t");
    let second_sign = data.closed || (commented.all_lettered && (counted || lone_word));
    let tagged = (data.has("boAxyz") || (counted && data.has("BO"))) && !data.has("#,;");
    // Titles and labels may hold any letter. RLE does not end as a table does.
    let last = text.filled_lines().filter(|&line| !grid::is_comment(&line)).last();
    let ends_like_a_table =
        last.is_some_and(|line| line.ends_with(['0', '1']) || grid::is_row(line));
    let tagged =
        tagged && !(ends_like_a_table && !data.only("0123456789bo.$") && grid::recognises(text));
    if tagged && (data.has("$") || (second_sign && data.only("0123456789bBoOAxyz. \t"))) {
        return Ok(InputFormat::Rle);
    }
    let pictured = first.trim_start_matches(['.', 'O', '*']).is_empty();
    if pictured && (data.has("O*") || data.closed) && !data.has("#") && commented.lines == 0 {
        return Ok(InputFormat::Cells);
    }
    if grid::recognises(text) {
        return Ok(InputFormat::Grid);
    }
    // Nothing here is sound. The first character says which reader can best name the fault.
    if first.starts_with('[') {
        return Ok(InputFormat::Json);
    }
    let boolean = |word| first.strip_prefix(word).is_some();
    if first.starts_with(|c: char| c.is_ascii_digit() || "#.\"+-,;".contains(c))
        || ["true", "false"].into_iter().any(boolean)
        || grid::resembles(text)
    {
        return Ok(InputFormat::Grid);
    }
    let expected =
        "a field: `H W k`, rows of `#` and `.` or of 0 and 1, nested lists, or a Life pattern";
    Err(first.unexpected(&options.advise(expected, Remedy::NameFormat)))
}

/// The lines that start with `#`.
struct Commented {
    lines: usize,
    /// Whether all are like `#C`, and so cannot be rows.
    all_lettered: bool,
}

/// The other lines, up to the first `!`.
struct Census {
    lines: usize,
    seen: [bool; 256],
    closed: bool,
}

impl Census {
    fn take(text: Span) -> (Commented, Census) {
        let mut commented = Commented { lines: 0, all_lettered: true };
        let mut data = Census { lines: 0, seen: [false; 256], closed: false };
        for line in text.filled_lines() {
            if let Some(comment) = line.strip_prefix("#") {
                commented.lines += 1;
                commented.all_lettered &= comment.starts_with(is_letter);
                continue;
            }
            let end = line.find('!');
            let cells = &line[..end.unwrap_or(line.len())];
            data.lines += usize::from(!cells.is_empty());
            for byte in cells.bytes().filter(u8::is_ascii) {
                data.seen[usize::from(byte)] = true;
            }
            if end.is_some() {
                data.closed = true;
                break;
            }
        }
        (commented, data)
    }

    fn has(&self, any_of: &str) -> bool {
        any_of.bytes().any(|byte| self.seen[usize::from(byte)])
    }

    fn only(&self, allowed: &str) -> bool {
        (0..=u8::MAX)
            .all(|byte| !self.seen[usize::from(byte)] || allowed.as_bytes().contains(&byte))
    }
}
