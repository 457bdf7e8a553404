//! Nested lists, as JSON writes them and as Python and numpy print them.

use std::io::{self, Write};

use super::rows::{Rows, cell};
use super::text::{Text, first_char, strip_prefix_ignoring_case};
use super::{Input, ReadOptions};
use crate::{Error, Field};

pub fn recognises(text: &Text) -> bool {
    let start = text.trim_start();
    start.starts_with('[') || inside_wrapper(start).is_some()
}

/// What follows `array(` or `np.array(`.
fn inside_wrapper(start: &str) -> Option<&str> {
    let call = without_module(start);
    let arguments = strip_prefix_ignoring_case(call, "array")?;
    arguments.trim_start().strip_prefix('(')
}

fn without_module(name: &str) -> &str {
    let short = name.strip_prefix("np.");
    short.or(name.strip_prefix("numpy.")).unwrap_or(name)
}

pub fn read(text: &Text, options: &ReadOptions) -> Result<Input, Error> {
    let mut rows = Rows::default();
    let mut parser = Parser { text, rest: text };
    parser.list("`[` to open the list of rows", |parser| {
        let start = parser.rest;
        parser.list("`[` to open a row", |parser| {
            rows.cells.push(parser.cell()?);
            Ok(())
        })?;
        rows.end_row(text, start, options)
    })?;
    if !parser.peek().is_empty() {
        return Err(parser.unexpected("nothing after the closing `]`"));
    }
    rows.finish(options)
}

struct Parser<'a> {
    text: &'a Text,
    rest: &'a str,
}

impl<'a> Parser<'a> {
    /// A list, perhaps inside `array(...)`. Commas are optional, since numpy prints none.
    fn list(
        &mut self,
        expected: &str,
        mut item: impl FnMut(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let wrapper = inside_wrapper(self.rest.trim_start());
        self.rest = wrapper.unwrap_or(self.rest);
        if !self.take("[") {
            return Err(self.unexpected(expected));
        }
        while !self.take("]") {
            if self.rest.is_empty() {
                return Err(self.unexpected("`]` to close the list"));
            }
            item(self)?;
            self.take(",");
        }
        wrapper.map_or(Ok(()), |_| self.close_wrapper())
    }

    /// Skips `, shape=(2, 3), dtype=uint8)`.
    fn close_wrapper(&mut self) -> Result<(), Error> {
        let mut depth = 1;
        while depth > 0 {
            match self.peek() {
                "(" => depth += 1,
                ")" => depth -= 1,
                "" | "[" | "]" => return Err(self.unexpected("`)` to close `array(`")),
                _ => {}
            }
            self.rest = self.text.after(self.peek());
        }
        Ok(())
    }

    fn cell(&mut self) -> Result<u8, Error> {
        let word = self.peek();
        // A list of numpy scalars prints as `np.True_` or `np.uint8(1)`.
        let name = without_module(word);
        let scalar = name.len() < word.len();
        if scalar && self.text.after(word).starts_with('(') {
            self.rest = &self.text.after(word)[1..];
            let value = self.plain_cell(self.peek())?;
            let closed = self.take(")").then_some(value);
            return closed.ok_or_else(|| self.unexpected("`)`"));
        }
        self.plain_cell(if scalar { name } else { word })
    }

    fn plain_cell(&mut self, word: &'a str) -> Result<u8, Error> {
        let value = cell(word.strip_suffix('_').unwrap_or(word));
        let value = value.ok_or_else(|| self.unexpected("0, 1, true or false"))?;
        self.rest = self.text.after(word);
        Ok(value)
    }

    /// The next word or punctuation mark; empty at the end.
    fn peek(&self) -> &'a str {
        let start = self.rest.trim_start();
        let ends_word = |c: char| matches!(c, '[' | ']' | '(' | ')' | ',') || c.is_whitespace();
        match start.find(ends_word) {
            Some(0) => first_char(start),
            end => &start[..end.unwrap_or(start.len())],
        }
    }

    fn take(&mut self, mark: &str) -> bool {
        self.rest = self.rest.trim_start();
        let tail = self.rest.strip_prefix(mark);
        self.rest = tail.unwrap_or(self.rest);
        tail.is_some()
    }

    fn unexpected(&self, expected: &str) -> Error {
        match self.peek() {
            dots @ ("..." | "…") => self.text.error(
                dots,
                "found \"...\", where numpy left cells out of a large array; \
                 save the array with np.save and give the .npy file instead",
            ),
            word => self.text.unexpected(word, expected),
        }
    }
}

pub fn write(field: &Field, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(b"[")?;
    let mut list = Vec::new();
    for (index, row) in field.cells().rows().into_iter().enumerate() {
        list.clear();
        list.extend(row.iter().flat_map(|&cell| [b'0' + cell, b',']));
        list.pop();
        out.write_all(if index == 0 { b"[" } else { b",[" })?;
        out.write_all(&list)?;
        out.write_all(b"]")?;
    }
    out.write_all(b"]\n")
}
