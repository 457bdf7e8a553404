//! One exercise of a course: a folder with an `exercise.toml`, or one Python file.

mod in_folder;
pub mod manifest;
mod one_file;
mod validation;

pub use in_folder::{Files, InFolder, MANIFEST, RECORDED_COSTS, SolutionCosts};
use manifest::{Lesson, Needs};
pub use one_file::OneFile;
use veclife_common::named::Named;

use crate::Language;
use crate::source::{are_alike, rust};

pub struct Exercise {
    pub name: String,
    /// Such as "chapter 3: Broadcasting".
    pub chapter: String,
    /// Only the first exercise of a chapter has one, and its first on the short path.
    pub(crate) chapter_lesson: Option<Lesson>,
    pub is_on_short_path: bool,
    pub(crate) form: Form,
}

pub enum Form {
    InFolder(Box<InFolder>),
    OneFile(Box<OneFile>),
}

impl Exercise {
    pub fn function(&self) -> &str {
        match &self.form {
            Form::InFolder(exercise) => exercise.manifest.function(),
            Form::OneFile(exercise) => &exercise.function,
        }
    }

    /// Whether a student can start it in this language.
    pub fn comes_in(&self, language: Language) -> bool {
        match &self.form {
            Form::InFolder(exercise) => exercise.comes_in(language),
            Form::OneFile(_) => language == Language::Numpy,
        }
    }

    /// Whether an answer in this language can be checked.
    pub fn accepts(&self, language: Language) -> bool {
        self.comes_in(language) || self.always_needs_python()
    }

    /// Whether even an answer in Rust is compared with a loop in Python.
    pub fn always_needs_python(&self) -> bool {
        matches!(self.form, Form::OneFile(_))
    }

    pub fn languages(&self) -> Vec<Language> {
        Language::VARIANTS.iter().copied().filter(|&language| self.comes_in(language)).collect()
    }

    pub(crate) fn in_folder(&self) -> Option<&InFolder> {
        match &self.form {
            Form::InFolder(exercise) => Some(exercise),
            Form::OneFile(_) => None,
        }
    }

    pub(crate) fn needs(&self) -> Needs {
        self.in_folder().map_or(Needs::WholeArrays, |exercise| exercise.manifest.needs)
    }

    /// What introduces the exercise's new tool, if it has one in this language.
    pub(crate) fn lesson(&self, language: Language) -> Option<&Lesson> {
        self.in_folder()?.manifest.lesson.as_ref().filter(|lesson| lesson.is_for(language))
    }

    pub(crate) fn hints(&self, language: Language) -> &[String] {
        self.in_folder().map_or(&[], |exercise| exercise.manifest.hints(language))
    }

    /// What the student's file is called.
    pub(crate) fn file_name(&self, language: Language) -> String {
        format!("{}.{}", self.name.replace('-', "_"), language.extension())
    }

    /// The job, as code.
    pub(crate) fn plain_loop(&self, language: Language) -> &str {
        match &self.form {
            Form::InFolder(exercise) => exercise.plain_loop(language),
            Form::OneFile(exercise) => &exercise.plain_loop,
        }
    }

    /// The starting file as the course has it.
    pub fn start(&self, language: Language) -> &str {
        match &self.form {
            Form::InFolder(exercise) => exercise.start(language),
            Form::OneFile(exercise) => &exercise.start,
        }
    }

    pub(crate) fn solution(&self, language: Language) -> Option<&str> {
        match &self.form {
            Form::InFolder(exercise) => exercise.solution(language),
            Form::OneFile(exercise) => {
                exercise.solution.as_deref().filter(|_| language == Language::Numpy)
            }
        }
    }

    /// Whether a file has only the starting code. It may come from an earlier release, whose comments
    /// and whose words in the `todo!` differ from today's.
    pub fn is_untouched(&self, language: Language, text: &str) -> bool {
        let start = self.start(language);
        are_alike(text, start) || are_alike(text, &rust::essence(start))
    }
}
