//! Nested lists, as JSON writes them and as they are pasted from a program or from its output.

mod tokens;

use std::io::{self, Write};

use ndarray::ArrayView2;
use veclife_common::wording::quoted;

use super::alphabet::Alphabet;
use super::collector::Collector;
use super::text::{Skipped, Span, with_unreadable_as_blanks};
use super::{Input, ReadOptions, grid};
use crate::Error;
use tokens::{Tokens, inside, is_string};

/// Where the lists start: perhaps below a title, and perhaps after `name =` or `Out[3]:`.
pub fn find_start(text: Span<'_>) -> Option<Span<'_>> {
    let is_remark = |line: &Span| line.starts_with(['#', '!']) || line.starts_with("//");
    let lines = text.filled_lines().take_while(|&line| !grid::is_row(line));
    lines.filter(|line| !is_remark(line)).take(grid::MOST_TITLE_LINES).find_map(|line| {
        let marks = line.match_indices(['=', ':']).take(4);
        let after_name = marks.map(|(at, _)| line.skip(at + 1));
        let mut starts =
            [line].into_iter().chain(after_name).map(|start| start.onwards().trim_start());
        starts.find(|&start| opens_list(start))
    })
}

fn opens_list(start: Span) -> bool {
    let mut tokens = Tokens(start);
    let opened = tokens.open().is_some();
    let first = tokens.peek();
    // `(1) Glider` and `[Glider]` are titles.
    let title = Alphabet::of(&first).is_some() && {
        let mut rest = Tokens(first.after());
        rest.take(")") && !rest.peek().is_empty()
    };
    let cell = Alphabet::of(without_module(&first)).is_some() || first.starts_with("np.");
    opened && !title && (cell || is_string(first) || &*first == "]" || tokens.open().is_some())
}

pub fn read(text: Span, options: &ReadOptions) -> Result<Input, Error> {
    let start = find_start(text).unwrap_or(text);
    let may_be_a_row = |line: &Span| {
        with_unreadable_as_blanks(line).is_some_and(|line| find_start(Span::whole(&line)).is_some())
    };
    if let Some(line) = text.before(start).filled_lines().find(may_be_a_row) {
        return Err(line.unexpected("a title, or a row of cells"));
    }
    let mut parser = Parser { tokens: Tokens(start), collector: Collector::new(options) };
    let outcome = match parser.tokens.opens_object() {
        true => parser.object().map(Some),
        false => parser.field().map(|()| None),
    };
    let outcome = outcome.and_then(|note| parser.end().map(|()| note));
    // The input may be only the opening of a long line.
    parser.collector.ensure_within_limit(parser.tokens.0)?;
    let note = outcome?;
    let mut input = parser.collector.finish()?;
    // A name on the same line is part of the list.
    let before = text.before(start);
    let above = before.take(before.rfind(['\n', '\r']).unwrap_or(0));
    input.notes.extend(Skipped::of(above.filled_lines()).note_as_title().into_iter().chain(note));
    Ok(input)
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    collector: Collector<'a>,
}

impl Parser<'_> {
    fn field(&mut self) -> Result<(), Error> {
        if self.tokens.holds_rows() {
            self.list("`[` to open the list of rows", Self::row)?;
        } else {
            // Rows printed one by one. A single flat list could be any shape.
            let mut inside = self.tokens;
            inside.open();
            while self.collector.height == 0 || { self.tokens }.open().is_some() {
                self.row()?;
                self.tokens.take(",");
            }
            if self.collector.height == 1 {
                return Err(inside.unexpected("`[` to open a row"));
            }
        }
        Ok(())
    }

    /// Reads the one value of an object that is a list of rows. Gives a note about that.
    fn object(&mut self) -> Result<String, Error> {
        let (start, mut depth, mut board) = (self.tokens.peek(), 0, None::<Span>);
        loop {
            let token = self.tokens.peek();
            match token.as_str() {
                "{" | "[" => depth += 1,
                "}" | "]" => depth -= 1,
                "" => return Err(self.tokens.unexpected("`}` to close the object")),
                _ => {}
            }
            self.tokens.0 = token.after();
            if depth == 0 {
                let key =
                    board.ok_or_else(|| start.error("found an object with no list of rows"))?;
                return Ok(
                    key.note(&format!("took the field from the key {}", quoted(&inside(key))))
                );
            }
            if is_string(token) && self.tokens.take(":") && self.tokens.opens_board() {
                if let Some(first) = board.replace(token) {
                    let keys = [first, token].map(|key| quoted(&inside(key))).join(" and ");
                    return Err(token.error(format!("found fields under {keys}, expected one")));
                }
                self.list("`[` to open the list of rows", Self::row)?;
            }
        }
    }

    fn end(&mut self) -> Result<(), Error> {
        self.tokens.take(";");
        let rest = self.tokens.peek();
        // ndarray's `{:?}` goes on to describe the array.
        let described =
            rest.onwards().starts_with(", shape=[") && rest.after().filled_lines().count() == 1;
        match rest.is_empty() || described {
            true => Ok(()),
            false => Err(self.tokens.unexpected("nothing after the closing `]`")),
        }
    }

    fn row(&mut self) -> Result<(), Error> {
        let mut start = self.tokens.peek();
        if is_string(start) {
            self.string(start)?;
        } else {
            self.list("`[` to open a row", |parser| {
                // MATLAB and Julia write `[0 1; 1 0]`.
                if parser.tokens.take(";") {
                    parser.collector.end_row(start)?;
                    start = parser.tokens.peek();
                }
                parser.cell()
            })?;
        }
        self.collector.end_row(start)
    }

    /// A list, perhaps inside `array(...)`. Commas are optional, since numpy prints none.
    fn list(
        &mut self,
        expected: &str,
        mut item: impl FnMut(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (close, in_call) =
            self.tokens.open().ok_or_else(|| self.tokens.unexpected(expected))?;
        while !self.tokens.take(close) {
            if self.tokens.0.is_empty() {
                return Err(self.tokens.unexpected(&format!("`{close}` to close the list")));
            }
            item(self)?;
            self.tokens.take(",");
        }
        if in_call { self.tokens.close_call() } else { Ok(()) }
    }

    /// The quick way through `0,1,1,0`. It leaves the last digit, which may start a longer word.
    fn plain_digits(&mut self) {
        let (bytes, mut done) = (self.tokens.0.as_bytes(), 0);
        loop {
            let (digit, length) = match bytes[done..] {
                [digit @ (b'0' | b'1'), b',' | b' ', b'0' | b'1', ..] => (digit, 2),
                [digit @ (b'0' | b'1'), b',', b' ', b'0' | b'1', ..] => (digit, 3),
                _ => break,
            };
            self.collector.cells.push(digit - b'0');
            done += length;
        }
        self.tokens.0 = self.tokens.0.skip(done);
    }

    fn cell(&mut self) -> Result<(), Error> {
        self.plain_digits();
        let word = self.tokens.peek();
        if let Some(cell) = Alphabet::Numbers.cell(without_module(&word)) {
            self.collector.cells.push(cell);
            self.tokens.0 = word.after();
        } else if is_string(word) && word.len() == 3 {
            self.string(word)?;
        } else if word.starts_with("np.") && word.after().starts_with('(') {
            // A list of numpy scalars prints as `np.uint8(1)`.
            let value = Tokens(word.after().skip(1));
            let cell = Alphabet::Numbers.cell(&value.peek());
            self.collector.cells.push(cell.ok_or_else(|| value.unexpected("0 or 1"))?);
            self.tokens.0 = value.peek().after();
            self.tokens.close_call()?;
        } else {
            return Err(self.tokens.unexpected("0, 1, true or false"));
        }
        Ok(())
    }

    /// Cells in quotes: `"#.."`, `'0 1 0'` or `'#'`.
    fn string(&mut self, string: Span) -> Result<(), Error> {
        let inside = inside(string);
        // A line read from a file keeps its line end.
        let mut rest = inside.take(inside.trim_end_matches("\\n").trim_end_matches("\\r").len());
        let digits = rest.trim_start().starts_with(|c: char| c.is_ascii_digit());
        let alphabet = if digits { Alphabet::Numbers } else { Alphabet::Symbols };
        loop {
            let (word, tail) = rest.split_while(|c| !matches!(c, ' ' | ','));
            if !alphabet.spells(&word) {
                let stray = if word.is_empty() { tail } else { word };
                return Err(alphabet.refuse_character(stray));
            }
            self.collector.cells.extend(alphabet.cells(&word));
            // Blanks between symbols may be dead cells, so only digits may have separators.
            match tail.first_char().as_str() {
                "" => break,
                _ if digits => rest = tail.skip(1).trim_start(),
                _ => return Err(alphabet.refuse_character(tail)),
            }
        }
        self.tokens.0 = self.tokens.peek().after();
        Ok(())
    }
}

/// A numpy boolean prints as `np.True_`.
fn without_module(word: &str) -> &str {
    word.strip_prefix("np.").and_then(|name| name.strip_suffix('_')).unwrap_or(word)
}

pub fn write(cells: ArrayView2<u8>, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(b"[")?;
    let mut list = Vec::new();
    for (index, row) in cells.rows().into_iter().enumerate() {
        list.clear();
        list.extend(row.iter().flat_map(|&cell| [b'0' + cell, b',']));
        list.pop();
        out.write_all(if index == 0 { b"[" } else { b",[" })?;
        out.write_all(&list)?;
        out.write_all(b"]")?;
    }
    out.write_all(b"]\n")
}
