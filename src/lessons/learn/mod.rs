//! The exercises of `veclife learn`, and how an answer to one is judged.

pub mod assembly;
pub mod cases;
pub mod check;
pub mod course;
pub mod diagnostics;
pub mod faults;
pub mod finding;
pub mod growth;
pub mod help;
pub mod probes;
pub mod program;
pub mod protocol;
pub mod source;
pub mod value;

use std::path::Path;

use crate::named::{Named, named_enum};

named_enum! {
    /// The two tracks through the course.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub enum Language as "a language" {
        /// Python with numpy
        Numpy => "numpy" | "python",
        /// Rust with ndarray
        Rust => "rust",
    }
}

impl Language {
    pub fn extension(self) -> &'static str {
        match self {
            Language::Numpy => "py",
            Language::Rust => "rs",
        }
    }

    pub fn of_file(path: &Path) -> Option<Language> {
        let extension = path.extension()?;
        let fits = |language: &Language| extension.eq_ignore_ascii_case(language.extension());
        Language::VARIANTS.iter().copied().find(fits)
    }

    pub fn other(self) -> Language {
        match self {
            Language::Numpy => Language::Rust,
            Language::Rust => Language::Numpy,
        }
    }

    /// The name as it is written in a sentence.
    pub fn title(self) -> &'static str {
        match self {
            Language::Numpy => "numpy",
            Language::Rust => "Rust",
        }
    }
}

named_enum! {
    /// What a check found, in one word.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub enum Verdict as "a verdict" {
        /// The function is not written yet
        Todo => "todo",
        /// It does not compile, raises an exception or panics
        Error => "error",
        /// It gives a wrong answer
        Wrong => "wrong",
        /// It is right, but works on one value at a time
        NotVectorised => "not-vectorised",
        /// It had to be stopped
        TimeLimit => "time-limit",
        /// It is right, and vectorised if the exercise asks for that
        Ok => "ok",
    }
}
