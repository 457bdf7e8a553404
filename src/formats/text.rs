//! What every text format shares: encodings, line ends, numbers, and errors with a place.
//!
//! Readers pass around pieces of the text. A piece knows its own place, by its address.

use std::ops::Deref;

use super::ReadOptions;
use crate::Error;
use crate::wording::quoted;

/// A whole input, decoded.
pub struct Text(String);

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Text {
    /// Decodes UTF-16 after its byte-order mark, else UTF-8, with stray bytes as Latin-1.
    pub fn decode(mut bytes: Vec<u8>) -> Result<Text, Error> {
        let text = match bytes.as_slice() {
            [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
            [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
            _ => {
                if bytes.starts_with("\u{FEFF}".as_bytes()) {
                    bytes.drain(..3);
                }
                String::from_utf8(bytes).unwrap_or_else(|error| utf8_or_latin1(error.as_bytes()))
            }
        };
        if text.bytes().take(512).any(|byte| byte == 0) {
            return Err(Error::Invalid(
                "found NUL bytes, expected text, npy, PNG or JPEG; convert another kind of \
                 picture, and save UTF-16 with its byte-order mark or as UTF-8"
                    .into(),
            ));
        }
        Ok(Text(text))
    }

    /// Every line, without its LF, CRLF or CR.
    pub fn lines(&self) -> impl Iterator<Item = &str> + Clone {
        lines(&self.0)
    }

    /// The lines that are not blank, trimmed.
    pub fn filled_lines(&self) -> impl Iterator<Item = &str> + Clone {
        self.lines().map(str::trim).filter(|line| !line.is_empty())
    }

    /// The text from the start of `piece` on.
    pub fn starting_at(&self, piece: &str) -> &str {
        &self.0[self.offset(piece)..]
    }

    /// The text after the end of `piece`.
    pub fn after(&self, piece: &str) -> &str {
        &self.starting_at(piece)[piece.len()..]
    }

    /// An error at the start of `piece`.
    pub fn error(&self, piece: &str, message: impl Into<String>) -> Error {
        let (line, column) = self.place(piece);
        Error::Syntax { line, column, message: message.into() }
    }

    /// An error that quotes `piece`, or says what ended there if it is empty.
    pub fn unexpected(&self, piece: &str, expected: &str) -> Error {
        let found = match piece {
            "" if self.starting_at(piece).trim_start().is_empty() => "the end of the input".into(),
            "" => "nothing".into(),
            _ => quoted(piece),
        };
        self.error(piece, format!("found {found}, expected {expected}"))
    }

    /// A whole number that stands for a size or a position, so that a huge one is past the limit.
    pub fn integer(&self, piece: &str, expected: &str, limit: &ReadOptions) -> Result<i64, Error> {
        if !is_integer(piece) {
            return Err(self.unexpected(piece, expected));
        }
        piece.parse().map_err(|_| self.too_large(piece, limit))
    }

    /// The error for a number, at `piece`, that is too large to parse.
    pub fn too_large(&self, piece: &str, limit: &ReadOptions) -> Error {
        let (line, column) = self.place(piece);
        let number = quoted(piece);
        limit.too_large(format!("line {line}, column {column}: the number {number}"))
    }

    fn offset(&self, piece: &str) -> usize {
        piece.as_ptr().addr() - self.0.as_ptr().addr()
    }

    fn place(&self, piece: &str) -> (usize, usize) {
        let before = &self.0[..self.offset(piece)];
        let breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        let line_start = before.rfind(['\n', '\r']).map_or(0, |end| end + 1);
        (breaks + 1, before[line_start..].chars().count() + 1)
    }
}

/// Every line of a piece, without its LF, CRLF or CR.
pub fn lines(mut rest: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let end = rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r'));
        let (line, tail) = rest.split_at(end.unwrap_or(rest.len()));
        let ending = if tail.starts_with("\r\n") { 2 } else { 1 };
        rest = &tail[ending.min(tail.len())..];
        Some(line)
    })
}

/// Takes the next word off `rest`. At the end it gives an empty piece, which still has a place.
pub fn next_word<'a>(rest: &mut &'a str) -> &'a str {
    let start = rest.trim_start();
    if start.is_empty() {
        return &rest[..0];
    }
    let (word, tail) = start.split_at(start.find(char::is_whitespace).unwrap_or(start.len()));
    *rest = tail;
    word
}

/// The first character of `piece`, as a piece.
pub fn first_char(piece: &str) -> &str {
    &piece[..piece.chars().next().map_or(0, char::len_utf8)]
}

/// What follows `prefix`, in any letter case.
pub fn strip_prefix_ignoring_case<'a>(piece: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = piece.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Whether `piece` is digits, perhaps after a sign.
pub fn is_integer(piece: &str) -> bool {
    let digits = piece.strip_prefix(['-', '+']).unwrap_or(piece);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn empty_input() -> Error {
    Error::Invalid("the input is empty, expected a field".into())
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, odd_byte) = bytes.as_chunks();
    char::decode_utf16(pairs.iter().map(|&pair| unit(pair)))
        .map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER))
        .chain(odd_byte.iter().map(|_| char::REPLACEMENT_CHARACTER))
        .collect()
}

fn utf8_or_latin1(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|&byte| char::from(byte)));
    }
    text
}
