//! One line of a table, cut into words.

use crate::Error;
use crate::alphabet::Alphabet;
use crate::text::Span;

#[derive(Clone, Copy, PartialEq)]
pub enum Separator {
    /// The line is one word.
    None,
    Blanks,
    /// A comma, semicolon, tab or bar. Two of them side by side enclose an empty word.
    Mark(char),
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub span: Span<'a>,
    pub separator: Separator,
    /// The line without any bars or quotes around it.
    content: Span<'a>,
}

impl<'a> Line<'a> {
    pub fn new(span: Span<'a>) -> Self {
        let trimmed = span.trim();
        let in_quotes = trimmed.between('"').filter(|inside| !inside.contains('"'));
        let content = trimmed.between('|').or(in_quotes).unwrap_or(span);
        Line { span, separator: separator_in(content), content }
    }

    /// The words, trimmed and without their quotes.
    pub fn words(self) -> impl Iterator<Item = Span<'a>> + Clone {
        let mut remaining = Some(self.content);
        std::iter::from_fn(move || {
            let mut rest = remaining.take()?;
            let end = match self.separator {
                Separator::None => None,
                Separator::Blanks => {
                    rest = Some(rest.trim_start()).filter(|rest| !rest.is_empty())?;
                    find_outside_quotes(&rest, char::is_whitespace)
                }
                Separator::Mark(mark) => find_outside_quotes(&rest, |c| c == mark),
            };
            remaining = end.map(|end| rest.skip(end + rest.skip(end).first_char().len()));
            let word = rest.take(end.unwrap_or(rest.len())).trim();
            Some(word.between('"').map_or(word, Span::trim))
        })
    }

    pub fn filled_words(self) -> impl Iterator<Item = Span<'a>> + Clone {
        self.words().filter(|word| !word.is_empty())
    }

    pub fn is_empty(self) -> bool {
        self.filled_words().next().is_none()
    }

    /// The number of words, without any empty ones at the end.
    pub fn filled_length(self) -> usize {
        let filled = self.words().zip(1..).filter(|(word, _)| !word.is_empty());
        filled.last().map_or(0, |(_, length)| length)
    }

    pub fn has_a_cell(self) -> bool {
        self.words().any(|word| Alphabet::of(&word).is_some())
    }

    pub fn indent(self) -> usize {
        self.span.chars().take_while(|c| c.is_whitespace()).count()
    }

    /// Whether each character of a word may be a cell. Beside other words, `10` is the number ten.
    pub fn joins_cells(self, alphabet: Alphabet) -> bool {
        alphabet == Alphabet::Symbols || self.separator == Separator::None
    }

    /// Whether one of this line's words is one or more cells.
    pub fn is_cells(self, word: &str, alphabet: Alphabet) -> bool {
        alphabet.cell(word).is_some() || (self.joins_cells(alphabet) && alphabet.spells(word))
    }

    /// Adds the cells that one of this line's words stands for.
    pub fn read(self, word: Span, alphabet: Alphabet, cells: &mut Vec<u8>) -> Result<(), Error> {
        let joined = self.joins_cells(alphabet);
        let digits = || word.bytes().all(|byte| byte.is_ascii_digit());
        if joined && alphabet.spells(&word) {
            cells.extend(alphabet.cells(&word));
        } else if let Some(cell) = alphabet.cell(&word) {
            cells.push(cell);
        } else if joined && (alphabet == Alphabet::Symbols || digits()) {
            return Err(alphabet.refuse_character(word));
        } else {
            return Err(alphabet.refuse(word));
        }
        Ok(())
    }
}

fn separator_in(line: Span) -> Separator {
    let trimmed = line.trim();
    if Alphabet::Symbols.spells(&trimmed) || Alphabet::Numbers.spells(&trimmed) {
        // Tabs around one cell are the empty cells of a sheet. Around more, they are white space.
        let sheet = trimmed.len() == 1 && line.contains('\t');
        return if sheet { Separator::Mark('\t') } else { Separator::None };
    }
    let separates = |mark: &char| {
        trimmed.contains(*mark)
            && find_outside_quotes(&trimmed, |c| c == *mark).is_some()
            && !(*mark == '\t' && trimmed.contains(",\t"))
    };
    // A comma may be a decimal point, so it comes after the marks that go with one.
    match [';', '\t', ',', '|'].into_iter().find(separates) {
        Some(mark) => Separator::Mark(mark),
        None if trimmed.contains(char::is_whitespace) => Separator::Blanks,
        None if line.contains('\t') => Separator::Mark('\t'),
        None => Separator::None,
    }
}

fn find_outside_quotes(text: &str, test: impl Fn(char) -> bool) -> Option<usize> {
    let mut in_quotes = false;
    text.find(|c| {
        in_quotes ^= c == '"';
        !in_quotes && test(c)
    })
}

/// Whether a line among numbers is a comment, as `np.savetxt` writes them. One that could be a
/// row is not: `##.`, or `#N/A,1,0` from a spreadsheet.
pub fn is_comment(line: &str) -> bool {
    let Some(rest) = line.trim().strip_prefix('#') else {
        return false;
    };
    let word = rest.split(is_separator).next().unwrap_or_default();
    if rest.starts_with(char::is_whitespace) {
        !is_symbol_row(line) || rest.split(is_separator).any(|word| word.len() > 1)
    } else {
        let spreadsheet_error = word == "N/A" || word.ends_with(['!', '?']);
        rest.is_empty() || !(word.is_empty() || Alphabet::of(word).is_some() || spreadsheet_error)
    }
}

/// Whether a line holds `#` or `.`, and nothing else but separators.
pub fn is_symbol_row(line: &str) -> bool {
    line.contains(['#', '.']) && line.chars().all(|c| matches!(c, '#' | '.') || is_separator(c))
}

fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';') || character.is_whitespace()
}
