//! Reads what stands between the brackets of a numpy slice.

use veclife_common::wording::quoted;

/// `s![]` takes its numbers as `i32`.
const LARGEST_NUMBER: isize = 999_999_999;
const LONGEST_TEXT: usize = 200;
const SECOND_SLICE: &str = "but this page reads only one slice. numpy can slice a slice again";

/// One of the parts between commas.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Index(isize),
    Range(Range),
    NewAxis,
    Ellipsis,
}

/// `start:stop:step`.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Range {
    pub start: Option<isize>,
    pub stop: Option<isize>,
    pub step: Option<isize>,
}

/// Reads `1:-1, 2:`, alone, in brackets or in `padded[]`. The field's size gives `h` and `w`.
pub fn parse(text: &str, (h, w): (usize, usize)) -> Result<Vec<Part>, String> {
    if text.chars().count() > LONGEST_TEXT {
        return Err(format!("the slice is past the limit of {LONGEST_TEXT} characters"));
    }
    let mut parser = Parser { text, rest: text, names: [("h", h), ("w", w)] };
    let named = parser.take("padded");
    let bracketed = (named || !parser.starts_a_list()) && parser.take("[");
    if named && !bracketed {
        return Err(parser.unexpected("`[`"));
    }
    let mut parts = vec![parser.part()?];
    while parser.take(",") && !matches!(parser.token(), "" | "]") {
        parts.push(parser.part()?);
    }
    if bracketed && !parser.take("]") {
        return Err(parser.unexpected("`,` or `]`"));
    }
    match parser.token() {
        "" => Ok(parts),
        "[" if bracketed => Err(parser.refusal(SECOND_SLICE)),
        _ if bracketed => Err(parser.unexpected("the end")),
        "]" if parser.rest.contains('[') => Err(parser.refusal(SECOND_SLICE)),
        _ => Err(parser.unexpected("`,` or the end")),
    }
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    names: [(&'static str, usize); 2],
}

impl<'a> Parser<'a> {
    fn part(&mut self) -> Result<Part, String> {
        if self.take("...") {
            return Ok(Part::Ellipsis);
        }
        let start = self.bound()?;
        if !self.take(":") {
            return Ok(start.map_or(Part::NewAxis, Part::Index));
        }
        let stop = self.optional_bound()?;
        let step = if self.take(":") { self.optional_bound()? } else { None };
        Ok(Part::Range(Range { start, stop, step }))
    }

    fn optional_bound(&mut self) -> Result<Option<isize>, String> {
        if matches!(self.token(), "" | "," | "]") { Ok(None) } else { self.bound() }
    }

    /// A number, or `None` for Python's `None` and for nothing at all before a colon.
    fn bound(&mut self) -> Result<Option<isize>, String> {
        if self.token() == ":" || self.take("None") || self.take("np.newaxis") {
            return Ok(None);
        }
        let mut sum = self.signed_number()?;
        while matches!(self.token(), "+" | "-") {
            sum += self.signed_number()?;
            if sum.abs() > LARGEST_NUMBER {
                return Err(format!("the sum is past the limit of {LARGEST_NUMBER}"));
            }
        }
        Ok(Some(sum))
    }

    fn signed_number(&mut self) -> Result<isize, String> {
        if self.take("-") {
            return Ok(-self.signed_number()?);
        }
        if self.take("+") {
            return self.signed_number();
        }
        let token = self.token();
        let value = match self.names.iter().find(|(name, _)| *name == token) {
            Some(&(_, value)) => value as isize,
            None if token.is_empty() || !token.bytes().all(|byte| byte.is_ascii_digit()) => {
                return Err(self.unexpected("a whole number, `h`, `w` or `:`"));
            }
            None => match token.parse() {
                Ok(1..) if token.starts_with('0') => {
                    return Err(self.unexpected("a number with no 0 in front, as Python does"));
                }
                Ok(value @ ..=LARGEST_NUMBER) => value,
                _ => return Err(self.unexpected(&format!("at most {LARGEST_NUMBER}"))),
            },
        };
        self.take(token);
        Ok(value)
    }

    /// The next word, number, run of dots or single character. It is empty at the end.
    fn token(&self) -> &'a str {
        let rest = self.rest.trim_start();
        let in_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.');
        let after = match rest.chars().next() {
            Some('.') => rest.trim_start_matches('.'),
            Some(first) if in_word(first) => rest.trim_start_matches(in_word),
            first => &rest[first.map_or(0, char::len_utf8)..],
        };
        &rest[..rest.len() - after.len()]
    }

    fn take(&mut self, token: &str) -> bool {
        let found = self.token() == token;
        if found {
            self.rest = &self.rest.trim_start()[token.len()..];
        }
        found
    }

    /// Brackets with a colon in them are no list.
    fn starts_a_list(&self) -> bool {
        self.rest.split(']').next().is_some_and(|inside| !inside.contains(':'))
    }

    fn unexpected(&self, expected: &str) -> String {
        self.refusal(&match self.token() {
            "*" | "/" | "%" | "(" | "~" => {
                "but this page computes only `+` and `-`. Python can do more".into()
            }
            "[" if self.starts_a_list() => {
                format!("expected {expected}. A list picks cells into a copy, and is not a slice")
            }
            token if token == ";" || token.contains("..") => {
                format!("expected {expected}. Where Rust writes `1..5;2`, numpy writes `1:5:2`")
            }
            _ => format!("expected {expected}"),
        })
    }

    fn refusal(&self, why: &str) -> String {
        let column = self.text.chars().count() - self.rest.trim_start().chars().count() + 1;
        let found = if self.token().is_empty() { "the end".into() } else { quoted(self.token()) };
        format!("column {column}: found {found}, {why}")
    }
}
