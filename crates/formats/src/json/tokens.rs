//! The words and marks of a list, in the languages that people paste from.

use crate::Error;
use crate::grid;
use crate::text::Span;

/// Calls that only make an array of their list. Any other, such as `np.flip`, may change it.
const WRAPPERS: [&str; 9] =
    ["array", "asarray", "matrix", "tensor", "dataframe", "list", "arr2", "array!", "vec!"];
const BRACKETS: [(&str, &str); 3] = [("[", "]"), ("(", ")"), ("{", "}")];

/// The text that is left to read.
#[derive(Clone, Copy)]
pub struct Tokens<'a>(pub Span<'a>);

impl<'a> Tokens<'a> {
    /// The text from the next token on, after any white space and comments.
    fn next_start(self) -> Span<'a> {
        let mut rest = self.0.trim_start();
        while rest.starts_with("//") || (rest.starts_with('#') && is_remark(rest)) {
            rest = rest.lines().next().map_or(rest, Span::after).trim_start();
        }
        rest
    }

    /// The next word, string or punctuation mark; empty at the end.
    pub fn peek(self) -> Span<'a> {
        let start = self.next_start();
        let mut escaped = false;
        if let Some(quote @ ('"' | '\'')) = start.chars().next()
            && let Some(length) = start[1..].find(|c| {
                let is_end = (c == quote && !escaped) || c == '\n';
                escaped = c == '\\' && !escaped;
                is_end
            })
        {
            return start.take(length + 2).trim_end();
        }
        let is_mark = |c| matches!(c, '[' | ']' | '(' | ')' | '{' | '}' | ',' | ';' | '&');
        match start.split_while(|c| !is_mark(c) && !c.is_whitespace()) {
            (word, _) if word.is_empty() => start.first_char(),
            (word, _) => word,
        }
    }

    pub fn take(&mut self, mark: &str) -> bool {
        self.0 = self.next_start();
        let found = self.0.starts_with(mark);
        if found {
            self.0 = self.0.skip(mark.len());
        }
        found
    }

    /// Takes the opening of a list. Gives the bracket that closes it, and whether it is in a call.
    pub fn open(&mut self) -> Option<(&'static str, bool)> {
        let mut rest = *self;
        let word = rest.peek();
        let name = word.rsplit(['.', ':']).next().unwrap_or_default();
        let mut in_call = false;
        if WRAPPERS.iter().any(|wrapper| wrapper.eq_ignore_ascii_case(name)) {
            rest.0 = word.after();
            in_call = rest.take("(");
            // `list[int]` is a type.
            if !in_call && !name.ends_with('!') {
                return None;
            }
        }
        rest.take("&");
        let (_, close) = BRACKETS.into_iter().find(|(open, _)| rest.take(open))?;
        *self = rest;
        Some((close, in_call))
    }

    /// Skips `, shape=(2, 3), dtype=uint8)`.
    pub fn close_call(&mut self) -> Result<(), Error> {
        let mut depth = 1;
        while depth > 0 {
            let token = self.peek();
            match token.as_str() {
                "(" => depth += 1,
                ")" => depth -= 1,
                "" | "[" | "]" => return Err(self.unexpected("`)` to close the call")),
                _ => {}
            }
            self.0 = token.after();
        }
        Ok(())
    }

    /// Whether the list here holds the rows, and is not itself the first of them.
    pub fn holds_rows(mut self) -> bool {
        let Some((close, _)) = self.open() else {
            return true;
        };
        if !is_string(self.peek()) {
            return self.take(close) || self.open().is_some();
        }
        while is_string(self.peek()) {
            self.0 = self.peek().after();
            self.take(",");
        }
        self.take(close);
        self.take(",");
        self.open().is_none()
    }

    pub fn opens_object(mut self) -> bool {
        self.take("{") && is_string(self.peek()) && Tokens(self.peek().after()).take(":")
    }

    /// Whether a value starts like a field, and not like a flat list or a list of names.
    pub fn opens_board(mut self) -> bool {
        let is_list = |tokens: &mut Self| tokens.open().is_some_and(|(close, _)| close != "}");
        let is_row = |token| is_string(token) && grid::is_row(inside(token));
        is_list(&mut self) && (is_row(self.peek()) || is_list(&mut self))
    }

    pub fn unexpected(self, expected: &str) -> Error {
        let token = self.peek();
        match token.as_str() {
            "..." | "…" => token.error(
                "found \"...\", where numpy left cells out of a large array; \
                 save the array with np.save and give the .npy file instead",
            ),
            _ => token.unexpected(expected),
        }
    }
}

/// Whether a `#` starts a comment, and is not a cell without quotes as in `[# . #]`.
fn is_remark(rest: Span) -> bool {
    let before_bracket = rest.lines().next().map_or("", Span::as_str).split(']').next();
    !before_bracket.is_some_and(|line| grid::is_symbol_row(line) && line.trim().len() > 1)
}

pub fn is_string(token: Span) -> bool {
    token.between('"').or(token.between('\'')).is_some()
}

/// A string without its quotes.
pub fn inside(string: Span) -> Span {
    string.skip(1).take(string.len() - 2)
}
