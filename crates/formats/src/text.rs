//! What every text format shares: encodings, line ends, numbers, and messages with a place.

use std::borrow::Cow;
use std::ops::Deref;

use veclife_common::wording::quoted;

use super::ReadOptions;
use crate::Error;

/// What `decode` puts in the place of a byte that is not UTF-8.
pub const UNREADABLE: char = char::REPLACEMENT_CHARACTER;

/// Decodes UTF-8, or what a byte-order mark names.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// In a title or a label that is not UTF-8, it is the accented letters that are unreadable.
pub fn is_letter(character: char) -> bool {
    character.is_alphabetic() || character == UNREADABLE
}

/// What a text with unreadable bytes says if they are no-break spaces, as in Latin-1 they may be.
/// Only what is a title or a label in that case too may be skipped as one.
pub fn with_unreadable_as_blanks(text: &str) -> Option<String> {
    text.contains(UNREADABLE).then(|| text.replace(UNREADABLE, " "))
}

/// Whether a word is empty, or is so if its unreadable bytes are no-break spaces.
pub fn may_be_empty(word: &str) -> bool {
    word.chars().all(may_be_blank)
}

pub fn may_be_blank(character: char) -> bool {
    character.is_whitespace() || character == UNREADABLE
}

/// A part of the input that knows its offset, so that a message can name its line and column.
///
/// It derefs to `str`. The methods that are named like those of `str` give spans instead.
#[derive(Clone, Copy)]
pub struct Span<'a> {
    text: &'a str,
    offset: usize,
    input: &'a str,
}

impl Deref for Span<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        self.text
    }
}

impl<'a> Span<'a> {
    pub fn whole(input: &'a str) -> Self {
        Span { text: input, offset: 0, input }
    }

    pub fn as_str(self) -> &'a str {
        self.text
    }

    /// The first `length` bytes.
    pub fn take(self, length: usize) -> Self {
        Span { text: &self.text[..length], ..self }
    }

    /// All but the first `length` bytes.
    pub fn skip(self, length: usize) -> Self {
        Span { text: &self.text[length..], offset: self.offset + length, ..self }
    }

    /// The input from the start of this span on.
    pub fn onwards(self) -> Self {
        Span::whole(self.input).skip(self.offset)
    }

    /// The input after the end of this span.
    pub fn after(self) -> Self {
        self.onwards().skip(self.len())
    }

    /// The part of this span that comes before `later`.
    pub fn before(self, later: Span) -> Self {
        self.take(later.offset - self.offset)
    }

    pub fn first_char(self) -> Self {
        self.take(self.chars().next().map_or(0, char::len_utf8))
    }

    /// The opening characters that pass the test, and the rest.
    pub fn split_while(self, test: impl Fn(char) -> bool) -> (Self, Self) {
        let length = self.find(|c| !test(c)).unwrap_or(self.len());
        (self.take(length), self.skip(length))
    }

    pub fn split_once(self, mark: char) -> Option<(Self, Self)> {
        self.find(mark).map(|at| (self.take(at), self.skip(at + mark.len_utf8())))
    }

    pub fn trim_start(self) -> Self {
        self.skip(self.len() - self.text.trim_start().len())
    }

    pub fn trim_end(self) -> Self {
        Span { text: self.text.trim_end(), ..self }
    }

    pub fn trim(self) -> Self {
        self.trim_end().trim_start()
    }

    /// What follows `prefix`, in any letter case.
    pub fn strip_prefix(self, prefix: &str) -> Option<Self> {
        self.get(..prefix.len())?.eq_ignore_ascii_case(prefix).then(|| self.skip(prefix.len()))
    }

    /// What stands between an opening and a closing `mark`.
    pub fn between(self, mark: char) -> Option<Self> {
        let inside = self.text.strip_prefix(mark)?.strip_suffix(mark)?;
        Some(self.skip(mark.len_utf8()).take(inside.len()))
    }

    /// Every line, without its LF, CRLF or CR.
    pub fn lines(mut self) -> impl Iterator<Item = Self> + Clone {
        std::iter::from_fn(move || {
            if self.is_empty() {
                return None;
            }
            let line = self.take(line_length(self.as_bytes()));
            let tail = self.skip(line.len());
            self = tail.skip(if tail.starts_with("\r\n") { 2 } else { tail.len().min(1) });
            Some(line)
        })
    }

    /// The lines that are not blank, trimmed.
    pub fn filled_lines(self) -> impl Iterator<Item = Self> + Clone {
        self.lines().map(Span::trim).filter(|line| !line.is_empty())
    }

    /// Takes the next word off this span. At the end it is empty, and still has a place.
    pub fn next_word(&mut self) -> Self {
        let (word, rest) = self.trim_start().split_while(|c| !c.is_whitespace());
        if word.is_empty() {
            return self.take(0);
        }
        *self = rest;
        word
    }

    /// A whole number that stands for a size or a position, so that a huge one is past the limit.
    pub fn integer(self, expected: &str, limit: &ReadOptions) -> Result<i64, Error> {
        if !is_integer(&self) {
            return Err(self.unexpected(expected));
        }
        self.parse().map_err(|_| self.too_large(limit))
    }

    /// A line for [`Input::notes`](super::Input::notes).
    pub fn note(self, message: &str) -> String {
        format!("line {}: {message}", self.place().0)
    }

    /// An error at the start of this span.
    pub fn error(self, message: impl Into<String>) -> Error {
        let (line, column) = self.place();
        Error::Syntax { line, column, message: message.into() }
    }

    /// An error that quotes this span, or says what ended here if it is empty.
    pub fn unexpected(self, expected: &str) -> Error {
        let found = match self.text {
            "" if self.onwards().trim_start().is_empty() => "the end of the input".into(),
            "" => "nothing".into(),
            text => quoted(text),
        };
        let advice = if self.contains(UNREADABLE) { "; save the file as UTF-8" } else { "" };
        self.error(format!("found {found}, expected {expected}{advice}"))
    }

    /// The error for a number that is too large to parse.
    pub fn too_large(self, limit: &ReadOptions) -> Error {
        let (line, column) = self.place();
        limit.too_large(format!("line {line}, column {column}: the number {}", quoted(&self)))
    }

    fn place(self) -> (usize, usize) {
        let before = &self.input[..self.offset];
        let count = |mark| before.bytes().filter(|&byte| byte == mark).count();
        let breaks = count(b'\n') + count(b'\r') - before.matches("\r\n").count();
        let line_start = before.rfind(['\n', '\r']).map_or(0, |end| end + 1);
        (breaks + 1, before[line_start..].chars().count() + 1)
    }
}

/// Lines that are skipped for one reason. However many they are, they get one note.
#[derive(Default)]
pub struct Skipped<'a> {
    first: Option<Span<'a>>,
    count: usize,
}

impl<'a> Skipped<'a> {
    pub fn of(mut lines: impl Iterator<Item = Span<'a>>) -> Self {
        let first = lines.next();
        Skipped { first, count: first.map_or(0, |_| 1 + lines.count()) }
    }

    pub fn add(&mut self, line: Span<'a>) {
        self.first.get_or_insert(line);
        self.count += 1;
    }

    /// Moves the lines of `later` into this.
    pub fn absorb(&mut self, later: &mut Self) {
        let Skipped { first, count } = std::mem::take(later);
        self.first = self.first.or(first);
        self.count += count;
    }

    pub fn note(&self, what: &str) -> Option<String> {
        Some(self.first?.note(&match self.count {
            1 => format!("skipped {what}"),
            count => format!("skipped {what} (and {} more below)", count - 1),
        }))
    }

    pub fn note_as_title(&self) -> Option<String> {
        self.note(&format!("the title or comment {}", quoted(&self.first?.trim())))
    }
}

/// Whether `word` is digits, perhaps after a sign.
pub fn is_integer(word: &str) -> bool {
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn empty_input() -> Error {
    Error::Invalid("the input is empty, expected a field".into())
}

fn line_length(bytes: &[u8]) -> usize {
    const BLOCK: usize = 32;
    let ends_line = |&byte: &u8| (byte == b'\n') | (byte == b'\r');
    // A block is tested with no early exit, so the test vectorises.
    let is_plain = |block: &&[u8; BLOCK]| !block.iter().fold(false, |any, b| any | ends_line(b));
    let plain = BLOCK * bytes.as_chunks().0.iter().take_while(is_plain).count();
    bytes[plain..].iter().position(ends_line).map_or(bytes.len(), |more| plain + more)
}
