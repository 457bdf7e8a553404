//! A user's file of code: a script, a notebook or Rust.

mod notebook;
pub mod rust;

use std::env;
use std::fs::File;
use std::io::Read;
use std::path::{self, Path, PathBuf};

use veclife_system::failure::shown;
use veclife_system::output::extension;

/// The extension of a notebook that the Python module writes for the functions of a running Python.
/// It has the cells and files that they come from. The functions themselves are in a pickle beside it.
pub const LIVE: &str = "veclife-live";
const MOST_BYTES: u64 = 1 << 20;
/// A notebook also holds its pictures.
const MOST_NOTEBOOK_BYTES: u64 = 100 << 20;

#[derive(Clone)]
pub struct Source {
    /// As the user gave it.
    pub path: PathBuf,
    /// Python gets these, since a file may declare its own encoding.
    pub bytes: Vec<u8>,
    /// For a notebook, its code cells one after another.
    pub text: String,
    cells: Vec<Cell>,
    /// Whether it may use the files beside it.
    has_neighbours: bool,
    /// Whether names get the values that the whole file leaves, and not those at the first call.
    pub runs_to_the_end: bool,
}

#[derive(Clone)]
struct Cell {
    /// Its place among all of a notebook's cells, from 1. For a live one, the number beside it.
    number: Option<usize>,
    /// Such as "cell 5".
    name: String,
    first_line: usize,
}

/// Why a file gives no code.
pub enum Unreadable {
    /// The system's reason, with the file's name.
    Unopened(String),
    /// What is wrong with what it holds.
    Unfit(String),
}

impl Source {
    pub fn read(path: &Path) -> Result<Source, String> {
        Source::try_read(path).map_err(|unreadable| match unreadable {
            Unreadable::Unopened(message) => message,
            Unreadable::Unfit(cause) => format!("{}: {cause}", shown(path)),
        })
    }

    pub fn try_read(path: &Path) -> Result<Source, Unreadable> {
        let is_notebook = ["ipynb", LIVE].contains(&&*extension(path));
        let most = if is_notebook { MOST_NOTEBOOK_BYTES } else { MOST_BYTES };
        let too_large =
            |most: u64| Unreadable::Unfit(format!("the file is larger than {} MB", most >> 20));
        if path.metadata().is_ok_and(|metadata| metadata.len() > most) {
            return Err(too_large(most));
        }
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|opened| opened.take(most + 1).read_to_end(&mut bytes))
            .map_err(|error| Unreadable::Unopened(format!("{}: {error}", shown(path))))?;
        if bytes.len() as u64 > most {
            return Err(too_large(most));
        }
        let text = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
        if !is_notebook {
            return Ok(Source { bytes, has_neighbours: true, ..Source::of_text(path, text) });
        }
        let (text, cells) = notebook::code(&text).map_err(Unreadable::Unfit)?;
        if text.len() as u64 > MOST_BYTES {
            return Err(Unreadable::Unfit("the notebook has more than 1 MB of code".into()));
        }
        Ok(Source { cells, has_neighbours: true, ..Source::of_text(path, text) })
    }

    /// Code that stands alone. `path` only names it.
    pub fn of_text(path: impl Into<PathBuf>, text: impl Into<String>) -> Source {
        let text = text.into();
        let bytes = text.clone().into_bytes();
        Source {
            path: path.into(),
            bytes,
            text,
            cells: Vec::new(),
            has_neighbours: false,
            runs_to_the_end: false,
        }
    }

    /// Code that may use the same files as this.
    pub fn neighbour(&self, name: &str, text: &str) -> Source {
        Source {
            has_neighbours: self.has_neighbours,
            ..Source::of_text(self.path.with_file_name(name), text)
        }
    }

    /// The other way to read a notebook, whose later cells may be scratch work or corrections.
    pub fn run_to_the_end(&self) -> Option<Source> {
        let is_saved_notebook = !self.cells.is_empty() && !self.is_live();
        is_saved_notebook.then(|| Source { runs_to_the_end: true, ..self.clone() })
    }

    pub fn absolute_path(&self) -> PathBuf {
        path::absolute(&self.path).unwrap_or_else(|_| self.path.clone())
    }

    /// The folder whose files it may use.
    pub fn folder(&self) -> Option<PathBuf> {
        if self.is_live() {
            return env::current_dir().ok();
        }
        self.absolute_path().parent().filter(|_| self.has_neighbours).map(PathBuf::from)
    }

    /// The first line of each cell. It is empty for a script.
    pub fn cell_starts(&self) -> Vec<usize> {
        self.cells.iter().map(|cell| cell.first_line).collect()
    }

    pub fn line(&self, number: usize) -> Option<&str> {
        self.text.lines().nth(number.checked_sub(1)?)
    }

    pub fn is_live(&self) -> bool {
        extension(&self.path) == LIVE
    }

    /// What to call it. It is safe to print.
    pub fn name(&self) -> String {
        if self.is_live() { "your code".into() } else { shown(&self.path) }
    }

    fn cell_of(&self, line: usize) -> Option<&Cell> {
        self.cells.iter().rfind(|cell| cell.first_line <= line)
    }

    /// The cell that holds a line of `text`, if this is a notebook, and the line within it.
    pub fn locate(&self, line: usize) -> (Option<usize>, usize) {
        self.cell_of(line).map_or((None, line), |cell| (cell.number, line - cell.first_line + 1))
    }

    /// Such as "line 7", or "line 2 of cell 5".
    pub fn place(&self, line: usize) -> String {
        let cell = self.cell_of(line).map(|cell| format!(" of {}", cell.name));
        format!("line {}{}", self.locate(line).1, cell.unwrap_or_default())
    }

    /// Such as "mine.py:7", or "mine.ipynb, cell 5, line 2". It is safe to print.
    pub fn reference(&self, line: usize) -> String {
        let (_, own_line) = self.locate(line);
        match self.cell_of(line) {
            Some(cell) if self.is_live() => format!("{}, line {own_line}", cell.name),
            Some(cell) => format!("{}, {}, line {own_line}", self.name(), cell.name),
            None => format!("{}:{line}", self.name()),
        }
    }
}

pub fn is_identifier(word: &str) -> bool {
    word.starts_with(|first: char| !first.is_numeric())
        && word.chars().all(|character| character.is_alphanumeric() || character == '_')
}

/// Whether two files differ only in their comments, their spacing and their words for "not yet".
pub fn are_alike(one: &str, other: &str) -> bool {
    lines_of_code(one).eq(lines_of_code(other))
}

fn lines_of_code(text: &str) -> impl Iterator<Item = &str> {
    let is_code =
        |line: &&str| !(line.is_empty() || line.starts_with('#') || line.starts_with("//"));
    text.trim_start_matches('\u{FEFF}').lines().map(str::trim).filter(is_code).map(|line| {
        let marks = ["todo!", "raise NotImplementedError"];
        marks.into_iter().find(|mark| line.starts_with(mark)).unwrap_or(line)
    })
}
