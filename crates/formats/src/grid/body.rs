//! The rows of a table, and where they start.

use super::line::{Line, is_comment};
use crate::alphabet::Alphabet;
use crate::text::{Span, is_letter};

/// More lines than this above the rows, comments aside, are not a title.
pub const MOST_TITLE_LINES: usize = 20;

/// The text from the first row on.
#[derive(Clone, Copy)]
pub struct Body<'a> {
    pub first: Line<'a>,
    pub alphabet: Alphabet,
}

impl<'a> Body<'a> {
    /// Starts at the first line that is cells, perhaps after labels.
    pub fn find(text: Span<'a>) -> Option<Self> {
        // `# .#` is a comment among numbers, and a row among symbols.
        match Self::find_among(text, |line| !is_comment(line)) {
            Some(body) if body.alphabet == Alphabet::Numbers => Some(body),
            _ => Self::find_among(text, |line| !(is_comment(line) && line.contains(is_letter))),
        }
    }

    pub fn find_or_guess(text: Span<'a>) -> Option<Self> {
        Self::find(text).or_else(|| Self::guess(text))
    }

    /// Where no line is a sound row, picks one whose reading will name the fault.
    pub fn guess(text: Span<'a>) -> Option<Self> {
        let lines = text.lines().filter(|line| !is_comment(line)).map(Line::new);
        let mut lines = lines.filter(|line| !line.is_empty()).take(MOST_TITLE_LINES);
        // The first line with a cell may be the labels `0,1,2`.
        let first =
            lines.clone().filter(|line| line.has_a_cell()).take(2).last().or(lines.next())?;
        let symbols = first.span.trim_start().starts_with(['#', '.']);
        Some(Body { first, alphabet: if symbols { Alphabet::Symbols } else { Alphabet::Numbers } })
    }

    fn find_among(text: Span<'a>, keep: fn(&str) -> bool) -> Option<Self> {
        let lines = text.lines().filter(|line| keep(line)).map(Line::new);
        let mut lines = lines.filter(|line| !line.is_empty());
        for lines_above in 0..=MOST_TITLE_LINES {
            let first = lines.next()?;
            let Some(alphabet) = first.filled_words().last().and_then(|word| Alphabet::of(&word))
            else {
                continue;
            };
            let has_label = |line: Line| line.filled_words().any(|w| !line.is_cells(&w, alphabet));
            let ends_in_cells =
                first.filled_words().last().is_some_and(|word| first.is_cells(&word, alphabet));
            // `Generation 0` is a title, unless the next lines are labelled in the same way.
            let is_alike =
                |next: Line| has_label(next) && next.words().count() == first.words().count();
            let like_the_next = || {
                (lines_above > 0 || lines.clone().next().is_some())
                    && lines.clone().take(2).all(is_alike)
            };
            if ends_in_cells && (!has_label(first) || like_the_next()) {
                return Some(Body { first, alphabet });
            }
        }
        None
    }

    pub fn is_comment(self, line: &str) -> bool {
        self.alphabet == Alphabet::Numbers && is_comment(line)
    }

    /// The lines that hold something.
    pub fn filled_rows(self) -> impl Iterator<Item = Line<'a>> + Clone {
        let lines = self.first.span.onwards().lines().filter(move |line| !self.is_comment(line));
        lines.map(Line::new).filter(|line| !line.is_empty())
    }

    /// The word at `index` in each filled row. A row that is too short gives an empty one.
    pub fn column(self, index: usize) -> impl Iterator<Item = &'a str> + Clone {
        self.filled_rows().map(move |row| row.words().nth(index).map_or("", Span::as_str))
    }

    /// Every word that is not empty, from the column at `index` on.
    pub fn words_from(self, index: usize) -> impl Iterator<Item = Span<'a>> {
        let words = self.filled_rows().flat_map(move |row| row.words().skip(index));
        words.filter(|word| !word.is_empty())
    }

    /// The number of cells in the first row, if it has no labels.
    pub fn width(self) -> usize {
        let cells = |word: Span| match self.first.joins_cells(self.alphabet) {
            true if self.alphabet.spells(&word) => word.len(),
            _ => 1,
        };
        self.first.filled_words().map(cells).sum()
    }
}
