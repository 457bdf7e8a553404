//! The languages in which an exercise comes.

use std::path::Path;

use veclife_common::named::{Named, named_enum};

use crate::source::LIVE;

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

    /// A notebook is Python.
    pub fn of_file(path: &Path) -> Option<Language> {
        let extension = path.extension()?;
        if extension.eq_ignore_ascii_case("ipynb") || extension == LIVE {
            return Some(Language::Numpy);
        }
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
