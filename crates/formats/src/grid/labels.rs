//! Telling labels from cells. Labels are names, or numbers that count up; labels that could
//! equally be cells are cells.

use super::body::Body;
use super::line::{Line, Separator};
use crate::alphabet::Alphabet;
use crate::text::{Span, UNREADABLE, is_integer, may_be_empty, with_unreadable_as_blanks};

/// A row of column labels.
#[derive(Clone, Copy)]
pub struct ColumnLabels<'a> {
    pub line: Line<'a>,
    /// The columns at the left that it does not label like the others, as they hold row labels.
    corner: usize,
    /// Whether the corner alone shows this, so that those columns may look like cells.
    is_certain: bool,
}

impl<'a> ColumnLabels<'a> {
    pub fn above(body: Body, line: Line<'a>) -> Option<Self> {
        let (length, row) = (line.filled_length(), body.first);
        let row_length = row.words().count();
        let fits = |length| (row.filled_length()..=row_length).contains(&length);
        // R, and pandas when it prints, write nothing at all above the row labels.
        let missing = usize::from(!fits(length) && line.words().count() < row_length);
        let words = || line.words().take(length).map(Span::as_str);
        let start = words().position(|word| whole_number(word).is_some());
        let start = start.or(words().position(|word| !word.is_empty()))?;
        let may_be_corner = |word: &str| word.is_empty() || is_name(word) || word == "#";
        if !fits(length + missing)
            || (missing > 0 && start > 0)
            || !words().take(start).all(may_be_corner)
        {
            return None;
        }

        let (labels, count, corner) = (words().skip(start), length - start, missing + start);
        let is_cell = |word: &str| may_be_cells(word, body.alphabet);
        let index = (corner > 0).then(|| body.column(0)).filter(|c| !c.clone().any(may_be_empty));
        let counted_index = index.clone().and_then(counts_from) == Some(0);
        let certain_index = index.is_some_and(|mut index| !index.all(is_cell));
        let has_index = counted_index || certain_index;
        let named_corner = words().take(start).any(|word| !word.is_empty());
        let are_labels = match counts_from(labels.clone()) {
            // `Generation 0`
            Some(_) if count == 1 && named_corner && line.separator == Separator::Blanks => false,
            // Above other names, `a,0,1` is a row.
            Some(0) if count <= 2 && named_corner => counted_index,
            Some(0) if count <= 2 => has_index || (corner == 0 && stand_out(labels, body, 0)),
            Some(first) if first == 0 || count > 2 => has_index || missing == 0,
            _ if labels.clone().all(is_name) && !repeats_one_word(labels.clone()) => {
                match missing {
                    // One name alone is a title.
                    0 => length > 1,
                    _ => certain_index || (counted_index && line.indent() > row.indent()),
                }
            }
            // What is left of a larger table: `,3,7,8`.
            _ if named_corner => has_index && count > 1 && rises(labels),
            _ => (certain_index || (counted_index && count > 1 && missing == 0)) && rises(labels),
        };
        // One word further right may be a title in the middle of a sheet, and the names in
        // `a,b,2024,2025` may label cells.
        let is_certain = count > 1
            && (!named_corner || corner == 1)
            && words().nth(start).is_some_and(|first| first == "0" || is_name(first));
        are_labels.then_some(ColumnLabels { line, corner, is_certain })
    }
}

/// Whether the column at `index` holds row labels, or their first word as in `row 7`.
pub fn labels_rows(body: Body, index: usize, above: Option<ColumnLabels>) -> bool {
    holds_labels(body, index, above)
        || (body.column(index).all(is_name) && holds_labels(body, index + 1, above))
}

fn holds_labels(body: Body, index: usize, above: Option<ColumnLabels>) -> bool {
    let column = body.column(index);
    let is_cell = |word: &str| may_be_cells(word, body.alphabet);
    let start = counts_from(column.clone());
    if let Some(above) = above.filter(|above| index < above.corner) {
        // In a sheet where only live cells are typed, a column may be full.
        let full = column.clone().all(|word| body.alphabet.cell(word) == Some(1));
        let differs = !column.clone().all(is_cell) || (above.is_certain && !full);
        return !column.clone().any(may_be_empty) && (start.is_some() || differs);
    }
    match (start, column.clone().take(3).count()) {
        (Some(_), 3) => true,
        (Some(0), _) => stand_out(column, body, index + 1),
        (Some(_), 2) => above.is_some() || !column.clone().any(is_cell),
        (_, rows) => {
            (rows > 1 || above.is_some())
                && column.clone().all(is_name)
                && !repeats_one_word(column)
        }
    }
}

/// Whether a word is a cell, or is cells with Latin-1 no-break spaces beside them.
fn may_be_cells(word: &str, alphabet: Alphabet) -> bool {
    let is_cell = |word: &str| alphabet.cell(word).is_some();
    match with_unreadable_as_blanks(word) {
        Some(readable) => readable.split_whitespace().all(is_cell),
        None => is_cell(word),
    }
}

/// Whether these are exactly 0 and 1, as pandas labels two rows or two columns.
pub fn may_be_labels<'a>(words: impl Iterator<Item = &'a str>) -> bool {
    words.take(3).eq(["0", "1"])
}

/// A word that is not a cell, a number, or a mark for a missing value such as `#N/A`.
pub fn is_name(word: &str) -> bool {
    if let Some(readable) = with_unreadable_as_blanks(word) {
        return readable.split_whitespace().any(is_name);
    }
    let is_missing =
        ["na", "n/a", "none", "null"].iter().any(|mark| word.eq_ignore_ascii_case(mark));
    word.contains(|c: char| c.is_alphabetic() || c.is_ascii_digit())
        && !is_missing
        && !word.starts_with(['#', '.'])
        && Alphabet::of(word).is_none()
        && word.replacen(',', ".", 1).parse::<f64>().is_err()
}

pub fn repeats_one_word<'a>(mut words: impl Iterator<Item = &'a str>) -> bool {
    // Unreadable letters may have been different ones.
    let first = words.next().filter(|word| !word.contains(UNREADABLE));
    words.next().is_some_and(|second| Some(second) == first && words.all(|word| word == second))
}

/// The labels 0 and 1 cannot be confused with cells such as `True` or `1.0`.
fn stand_out<'a>(mut labels: impl Iterator<Item = &'a str>, body: Body, first_cell: usize) -> bool {
    let mut cells = body.words_from(first_cell).peekable();
    labels.all(is_integer) && cells.peek().is_some() && cells.all(|word| !is_integer(&word))
}

/// A label such as `2`. pandas writes `2.0` once an index has passed through floats.
fn whole_number(word: &str) -> Option<i64> {
    let (digits, fraction) = word.split_once(['.', ',']).unwrap_or((word, ""));
    digits.parse().ok().filter(|_| fraction.bytes().all(|digit| digit == b'0'))
}

/// The first of some whole numbers that go up by one.
fn counts_from<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<i64> {
    let first = whole_number(words.next()?)?;
    let follows = |(word, step): (&str, i64)| whole_number(word) == first.checked_add(step);
    words.zip(1..).all(follows).then_some(first)
}

fn rises<'a>(words: impl Iterator<Item = &'a str>) -> bool {
    let numbers: Option<Vec<i64>> = words.map(whole_number).collect();
    numbers.is_some_and(|numbers| numbers.is_sorted_by(|a, b| a < b))
}
