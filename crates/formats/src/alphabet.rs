//! The two ways to write a field's cells as text.

use super::text::Span;
use crate::Error;

/// One field never mixes the two.
#[derive(Clone, Copy, PartialEq)]
pub enum Alphabet {
    /// `#` and `.`
    Symbols,
    /// 0 and 1 in any decimal notation, or booleans.
    Numbers,
}

impl Alphabet {
    /// The alphabet in which `word` is one cell, or several with nothing between them.
    pub fn of(word: &str) -> Option<Alphabet> {
        let writes = |alphabet: &Alphabet| alphabet.cell(word).is_some() || alphabet.spells(word);
        [Alphabet::Symbols, Alphabet::Numbers].into_iter().find(writes)
    }

    /// The characters for a dead cell and a live one.
    pub fn letters(self) -> [u8; 2] {
        match self {
            Alphabet::Symbols => *b".#",
            Alphabet::Numbers => *b"01",
        }
    }

    /// Whether each character of `word` is a cell. With no early exit, the loop vectorises.
    pub fn spells(self, word: &str) -> bool {
        let [dead, live] = self.letters();
        word.bytes().fold(!word.is_empty(), |all, byte| all & ((byte == dead) | (byte == live)))
    }

    /// The one cell that `word` stands for.
    pub fn cell(self, word: &str) -> Option<u8> {
        match (self, word) {
            (Alphabet::Symbols, ".") | (Alphabet::Numbers, "0") => Some(0),
            (Alphabet::Symbols, "#") | (Alphabet::Numbers, "1") => Some(1),
            (Alphabet::Symbols, _) => None,
            (Alphabet::Numbers, _) => long_number(word),
        }
    }

    /// The cells of a word that this alphabet [`spells`](Self::spells).
    pub fn cells(self, word: &str) -> impl Iterator<Item = u8> {
        let [_, live] = self.letters();
        word.bytes().map(move |byte| u8::from(byte == live))
    }

    /// The error for a word that is no cell.
    pub fn refuse(self, word: Span) -> Error {
        word.unexpected(match self {
            Alphabet::Symbols => "`#` or `.`",
            Alphabet::Numbers => "0 or 1",
        })
    }

    /// The error for the first character of `word` that is no cell.
    pub fn refuse_character(self, word: Span) -> Error {
        let (_, stray) = word.split_while(|c| self.letters().map(char::from).contains(&c));
        self.refuse(stray.first_char())
    }
}

fn long_number(word: &str) -> Option<u8> {
    let value: f64 = match word.as_bytes() {
        _ if word.eq_ignore_ascii_case("false") => 0.0,
        _ if word.eq_ignore_ascii_case("true") => 1.0,
        // `01` is two cells with nothing between them, not the number 1.
        [b'0', b'0'..=b'9', ..] => return None,
        // Many countries write a comma for the decimal point.
        [_, b',', ..] => word.replacen(',', ".", 1).parse().ok()?,
        _ => word.parse().ok()?,
    };
    (value == 0.0 || value == 1.0).then_some(value as u8)
}
