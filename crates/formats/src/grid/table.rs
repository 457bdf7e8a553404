//! Reading the cells of a table, and saying what else was in it.

use veclife_common::wording::counted;

use super::body::Body;
use super::head::Head;
use super::labels::{ColumnLabels, labels_rows, may_be_labels};
use super::line::{Line, Separator};
use crate::alphabet::Alphabet;
use crate::collector::Collector;
use crate::header::Header;
use crate::text::{Skipped, Span};
use crate::{Error, Input, ReadOptions};

pub struct Table<'a> {
    head: Head<'a>,
    body: Body<'a>,
    /// The text below the head, which may start with empty rows.
    below_head: Span<'a>,
    /// The columns at the left that hold no cells: first empty ones, then row labels.
    empty_columns: usize,
    first_cell: usize,
    has_dead_cells: bool,
    /// In a sheet where only the live cells are typed, its separator and its width.
    sheet: Option<(Separator, usize)>,
}

impl<'a> Table<'a> {
    pub fn survey(text: Span<'a>, head: Head<'a>, body: Body<'a>) -> Self {
        let columns = 0..body.first.words().count().saturating_sub(1);
        let is_empty = |&index: &usize| body.column(index).all(str::is_empty);
        let are_labels = |&index: &usize| labels_rows(body, index, head.labels);
        // Each test walks the whole table, so only a few columns are tried.
        let mut empty_columns = columns.clone().take(64).take_while(is_empty).count();
        let mut labels = columns.skip(empty_columns).take(8).take_while(are_labels).count();

        if body.words_from(empty_columns + labels).next().is_none() {
            labels = 0;
        }

        let alphabet = body.alphabet;
        let has_dead_cells = body.words_from(empty_columns + labels).any(|word| {
            let joined = || alphabet.spells(&word) && alphabet.cells(&word).any(|cell| cell == 0);
            alphabet.cell(&word) == Some(0) || joined()
        });
        if !has_dead_cells && labels == 0 {
            empty_columns = 0;
        }
        let first_cell = empty_columns + labels;
        let below_head = head.end.map_or(text, Span::after);
        let sheet = if has_dead_cells { None } else { sheet(below_head, body, first_cell) };
        Table { head, body, below_head, empty_columns, first_cell, has_dead_cells, sheet }
    }

    pub fn read(&self, header: Option<&Header>, options: &ReadOptions) -> Result<Input, Error> {
        let mut collector = Collector::new(options);
        let [mut comments, mut empty, mut blank, mut blank_so_far]: [Skipped; 4] =
            Default::default();
        let mut first_gap = None;
        for line in self.below_head.lines().map(Line::new) {
            if self.body.is_comment(&line.span) {
                comments.add(line.span);
            } else if line.is_empty() && !self.is_dead_row(line) {
                match line.span.trim().is_empty() {
                    false => empty.add(line.span),
                    true if collector.height > 0 => blank_so_far.add(line.span),
                    true => {}
                }
            } else {
                blank.absorb(&mut blank_so_far);
                let gap = self.read_row(line, &mut collector)?;
                if collector.height == 0 {
                    first_gap = gap;
                }
                self.check_row(line, &collector, gap, first_gap)?;
                if let Some(header) = header {
                    header.check_row(line.span.trim(), collector.height, collector.row_length())?;
                }
                collector.end_row(line.span.trim())?;
            }
        }
        if let Some(header) = header {
            header.check_end(self.below_head.trim_end().after(), collector.height)?;
        }

        let mut input = collector.finish()?;
        input.notes = self.notes(first_gap);
        input.notes.extend(comments.note("a comment"));
        input.notes.extend(empty.note("an empty row"));
        input.notes.extend(blank.note("a blank line, which may separate two fields"));
        Ok(input)
    }

    /// Whether an empty line is a row of a sheet. `""` is that of a sheet with one column.
    fn is_dead_row(&self, line: Line) -> bool {
        self.sheet.is_some_and(|(separator, _)| is_sheet_row(line, separator))
    }

    /// Collects a row's cells. Gives the first of any empty words that were left at its end.
    fn read_row(
        &self,
        row: Line<'a>,
        collector: &mut Collector,
    ) -> Result<Option<Span<'a>>, Error> {
        let mut gap = None;
        for word in row.words().skip(self.first_cell) {
            match (word.is_empty(), gap) {
                (true, _) if self.sheet.is_some() => collector.cells.push(0),
                (true, _) => gap = gap.or(Some(word)),
                (false, Some(gap)) => return Err(self.refuse_gap(gap)),
                (false, None) => row.read(word, self.body.alphabet, &mut collector.cells)?,
            }
        }
        // Editors strip the tabs at the end of a line, and Excel sometimes leaves out commas.
        if let Some((_, width)) = self.sheet {
            let missing = width.saturating_sub(collector.row_length());
            collector.cells.extend(std::iter::repeat_n(0, missing));
        }
        Ok(gap)
    }

    /// Finds faults that would otherwise pass, or be called a row of the wrong length.
    fn check_row(
        &self,
        row: Line,
        collector: &Collector,
        gap: Option<Span>,
        first_gap: Option<Span>,
    ) -> Result<(), Error> {
        let length = collector.row_length();
        let labelled = |labels: ColumnLabels| labels.line.filled_length();
        let width = match collector.height {
            0 => self.head.labels.map_or(0, labelled).saturating_sub(self.first_cell),
            _ => collector.width,
        };
        let missing_cell = if length < width { gap } else { first_gap };
        if let Some(gap) = missing_cell.filter(|_| length != width && width > 0) {
            return Err(self.refuse_gap(gap));
        }
        // Blanks that stand for dead cells would shift a row without changing its length.
        let drawn = self.body.alphabet == Alphabet::Symbols && self.first_cell == 0;
        let unlike_the_first = || *row.span.trim_end() != *self.body.first.span.trim_end();
        if drawn && self.blanks_may_be_cells() && length == width && unlike_the_first() {
            let message = "found a row spaced unlike the first; write dead cells as `.` or 0";
            return Err(row.span.error(message));
        }
        Ok(())
    }

    fn blanks_may_be_cells(&self) -> bool {
        !self.has_dead_cells && !matches!(self.body.first.separator, Separator::Mark(_))
    }

    fn refuse_gap(&self, gap: Span) -> Error {
        let [dead, live] = self.body.alphabet.letters().map(char::from);
        gap.error(format!(
            "found nothing, expected {dead} or {live}; an empty cell is dead only in a table \
             that has no {dead}"
        ))
    }

    /// pandas prints a large table with `...` in place of some rows and columns.
    pub fn abbreviation(&self) -> Option<Error> {
        let mut words = self.body.words_from(0).filter(|_| self.body.alphabet == Alphabet::Numbers);
        let dots = words.find(|word| matches!(&**word, ".." | "..." | "…"))?;
        let printed = self.body.first.separator != Separator::None;
        printed.then(|| {
            dots.unexpected(
                "a cell; pandas leaves cells out when it prints a large table, so save it with \
                 to_csv instead",
            )
        })
    }

    /// What was skipped or assumed, apart from whole lines among the rows.
    fn notes(&self, first_gap: Option<Span>) -> Vec<String> {
        let (head, body, first) = (&self.head, self.body, self.body.first);
        let mut notes = Vec::from_iter(Skipped::of(head.titles.iter().copied()).note_as_title());
        notes.extend(head.labels.map(|row| row.line.span.note("skipped a row of column labels")));
        let mut note = |applies: bool, message: &str| {
            notes.extend(applies.then(|| first.span.note(message)));
        };
        let labels = self.first_cell - self.empty_columns;
        note(labels > 0, &format!("skipped {} of row labels", counted(labels, "column")));
        note(self.empty_columns > 0, "skipped the empty columns at the left");
        note(first_gap.is_some(), "skipped the empty columns at the right");
        note(self.sheet.is_some(), "the table has only live cells, so its empty cells are dead");

        if matches!(first.separator, Separator::Mark(_)) && labels == 0 {
            let row = may_be_labels(first.words().map(Span::as_str)) && head.labels.is_none();
            let has_more = body.filled_rows().nth(1).is_some();
            note(row && has_more, "took the first row for cells, though it may be column labels");
            let column = may_be_labels(body.column(0));
            note(column, "took the first column for cells, though it may be row labels");
        }
        // Among numbers, single blanks are the usual separator.
        let has_spare_blanks = |row: Line| match body.alphabet {
            Alphabet::Symbols => row.span.contains(char::is_whitespace),
            Alphabet::Numbers => row.indent() > 0 || row.span.contains("  "),
        };
        if self.blanks_may_be_cells()
            && labels == 0
            && let Some(row) = body.filled_rows().find(|&row| has_spare_blanks(row))
        {
            notes.push(row.span.note("skipped blanks; if they are dead cells, write `.` or 0"));
        }
        notes
    }
}

/// The separator and the width of a table without dead cells, if it has empty ones.
fn sheet(text: Span, body: Body, first_cell: usize) -> Option<(Separator, usize)> {
    let is_mark = |separator: &Separator| matches!(separator, Separator::Mark(_));
    let mut separators = body.filled_rows().map(|row| row.separator);
    let separator = separators.find(is_mark).or((body.width() == 1).then_some(Separator::None))?;
    let rows = text.lines().map(Line::new).filter(|&row| is_sheet_row(row, separator));
    let (mut width, mut has_empty_cells) = (0, false);
    for row in rows.filter(|row| !body.is_comment(&row.span)) {
        let mut cells = row.words().skip(first_cell);
        width = width.max(cells.clone().count());
        has_empty_cells |= cells.any(|word| word.is_empty());
    }
    has_empty_cells.then_some((separator, width))
}

fn is_sheet_row(line: Line, separator: Separator) -> bool {
    line.separator == separator && (separator != Separator::None || !line.span.trim().is_empty())
}
