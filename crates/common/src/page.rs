//! A lesson laid out as words and small arrays, ready for `text` or `svg` to draw.

use ndarray::Array2;

pub struct Page {
    pub title: String,
    /// A slide sets these side by side; a terminal, one under another.
    pub columns: Vec<Vec<Block>>,
}

pub enum Block {
    Heading(String),
    /// Wrapped to fit.
    Prose(String),
    /// Kept as it is.
    Code(Vec<String>),
    Panels(Vec<Panel>),
    /// Side by side, as far as they fit.
    Tables(Vec<Table>),
    /// What the characters mean. A picture has no need of it.
    Legend(&'static str),
}

/// Numbers or other short texts, under a title.
pub struct Table {
    pub title: String,
    pub rows: Vec<Vec<Entry>>,
}

pub struct Entry {
    pub text: String,
    pub is_marked: bool,
}

/// A small array under its labels.
pub struct Panel {
    pub labels: Vec<String>,
    pub tiles: Array2<Tile>,
}

#[derive(Clone, Copy)]
pub struct Tile {
    pub symbol: char,
    pub tone: Tone,
    pub marked: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tone {
    Dead,
    Live,
    Border,
    /// A number that is not a cell.
    Count,
}

impl Panel {
    /// Zeros are drawn as dots, so that the shape stands out.
    pub fn new(labels: &[&str], values: &Array2<u8>, tone: Tone) -> Panel {
        let tile = |value| match value {
            0 => Tile { symbol: '.', tone: Tone::Dead, marked: false },
            _ => Tile { symbol: char::from(b'0' + value), tone, marked: false },
        };
        Panel {
            labels: labels.iter().map(|&label| label.into()).collect(),
            tiles: values.mapv(tile),
        }
    }

    pub fn marking(mut self, cells: impl IntoIterator<Item = (usize, usize)>) -> Panel {
        for cell in cells {
            self.tiles[cell].marked = true;
        }
        self
    }
}

pub fn heading(text: &str) -> Block {
    Block::Heading(text.into())
}

pub fn prose(text: impl Into<String>) -> Block {
    Block::Prose(text.into())
}

/// Breaks text at spaces into lines of at most `width` characters.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.trim_end_matches('\n').split([' ', '\n']) {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + word.len() <= width => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}
