//! The manifest, exercises/course.toml, and the files that go with it.

use std::sync::LazyLock;

use ndarray::{ArrayD, Axis, arr0, stack};
use serde::Deserialize;

use super::Language;
use super::value::Value;
use crate::named::Named;

/// Paths below `exercises`, each with its text. build.rs makes the list.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/course_files.rs"));

static COURSE: LazyLock<Course> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../exercises/course.toml"))
        .unwrap_or_else(|error| panic!("exercises/course.toml: {error}"))
});

pub fn chapters() -> &'static [Chapter] {
    &COURSE.chapter
}

pub fn exercises() -> impl Iterator<Item = &'static Exercise> {
    chapters().iter().flat_map(|chapter| &chapter.exercises)
}

/// The exercises that come in one language.
pub fn track(language: Language) -> Vec<&'static Exercise> {
    exercises().filter(|exercise| exercise.comes_in(language)).collect()
}

/// The name and text of each file that runs a student's code in this language.
pub fn harness(language: Language) -> impl Iterator<Item = (&'static str, &'static str)> {
    let ours = FILES.iter().filter(move |(path, _)| path.ends_with(language.extension()));
    ours.filter_map(|&(path, text)| Some((path.strip_prefix("harness/")?, text)))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Course {
    chapter: Vec<Chapter>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chapter {
    pub title: String,
    #[serde(rename = "exercise")]
    pub exercises: Vec<Exercise>,
}

/// exercises/README.md explains each key.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exercise {
    pub name: String,
    pub task: String,
    pub call: String,
    changes: Option<String>,
    #[serde(default)]
    pub needs: Needs,
    #[serde(default)]
    pub released: bool,
    pub inputs: Vec<Input>,
    answer: Answer,
    #[serde(default)]
    cases: Vec<Vec<Numbers>>,
    hints: Hints,
}

/// What an answer must have to pass.
#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub enum Needs {
    RightAnswers,
    #[default]
    WholeArrays,
    PackedInstructions,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Input {
    pub name: String,
    #[serde(rename = "type")]
    pub dtype: String,
    #[serde(default)]
    shape: String,
    pub range: [f64; 2],
    pub border: Option<f64>,
    pub at_most: Option<String>,
    pub timed: Option<f64>,
    example: Numbers,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Answer {
    #[serde(rename = "type")]
    dtype: String,
    example: Numbers,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Hints {
    #[serde(default)]
    numpy: Vec<String>,
    #[serde(default)]
    rust: Vec<String>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Numbers {
    One(f64),
    Many(Vec<Numbers>),
}

impl Numbers {
    fn array(&self) -> ArrayD<f64> {
        match self {
            Numbers::One(number) => arr0(*number).into_dyn(),
            Numbers::Many(parts) => {
                let parts: Vec<ArrayD<f64>> = parts.iter().map(Numbers::array).collect();
                let views: Vec<_> = parts.iter().map(|part| part.view()).collect();
                stack(Axis(0), &views).expect("the rows in course.toml have equal lengths")
            }
        }
    }
}

/// The length of one axis of an input, such as `h + 2`.
pub struct Side<'a> {
    pub letter: Option<&'a str>,
    pub plus: usize,
}

impl Input {
    pub fn sides(&self) -> impl Iterator<Item = Side<'_>> {
        self.shape.split_terminator(',').map(|side| {
            let terms = || side.split('+').map(str::trim);
            Side {
                letter: terms().find(|term| term.parse::<usize>().is_err()),
                plus: terms().filter_map(|term| term.parse::<usize>().ok()).sum(),
            }
        })
    }

    pub fn value(&self, array: ArrayD<f64>) -> Value {
        Value { dtype: self.dtype.clone(), array }
    }

    pub fn example(&self) -> Value {
        self.value(self.example.array())
    }
}

impl Exercise {
    pub fn function(&self) -> &str {
        self.call.split('(').next().unwrap_or_default()
    }

    /// The position of the input that holds the answer afterwards, if the function works in place.
    pub fn changed_input(&self) -> Option<usize> {
        self.inputs.iter().position(|input| Some(&input.name) == self.changes.as_ref())
    }

    pub fn example(&self) -> (Vec<Value>, Value) {
        let answer = Value { dtype: self.answer.dtype.clone(), array: self.answer.example.array() };
        (self.inputs.iter().map(Input::example).collect(), answer)
    }

    /// Inputs that chance would not find.
    pub fn special_cases(&self) -> impl Iterator<Item = Vec<Value>> {
        self.cases.iter().map(|case| {
            let pairs = self.inputs.iter().zip(case);
            pairs.map(|(input, numbers)| input.value(numbers.array())).collect()
        })
    }

    pub fn hints(&self, language: Language) -> &[String] {
        match language {
            Language::Numpy => &self.hints.numpy,
            Language::Rust => &self.hints.rust,
        }
    }

    pub fn file_name(&self, language: Language) -> String {
        format!("{}.{}", self.name.replace('-', "_"), language.extension())
    }

    fn file(&self, folder: &str, language: Language) -> Option<&'static str> {
        let wanted = format!("{folder}/{}", self.file_name(language));
        FILES.iter().find(|(path, _)| *path == wanted).map(|&(_, text)| text)
    }

    pub fn comes_in(&self, language: Language) -> bool {
        self.file("loops", language).is_some()
    }

    pub fn languages(&self) -> Vec<Language> {
        Language::VARIANTS.iter().copied().filter(|&language| self.comes_in(language)).collect()
    }

    /// The specification. Like the next two, it is empty in a language that the exercise lacks.
    pub fn plain_loop(&self, language: Language) -> &'static str {
        self.file("loops", language).unwrap_or_default()
    }

    pub fn solution(&self, language: Language) -> &'static str {
        self.file("solutions", language).unwrap_or_default()
    }

    /// An exercise with no starting file starts from its loop.
    pub fn start(&self, language: Language) -> &'static str {
        self.file("start", language).unwrap_or_else(|| self.plain_loop(language))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_exercise_has_its_files_and_hints_in_each_of_its_languages() {
        for exercise in exercises() {
            let name = &exercise.name;
            assert_eq!(exercises().filter(|other| other.name == *name).count(), 1);
            assert_eq!(exercise.changes.is_some(), exercise.changed_input().is_some(), "{name}");
            let rust_only = exercise.needs == Needs::PackedInstructions;
            assert_eq!(exercise.languages().len(), if rust_only { 1 } else { 2 }, "{name}");
            for language in exercise.languages() {
                assert!(exercise.hints(language).len() >= 2, "{name} in {language}");
                for text in [Exercise::start, Exercise::plain_loop, Exercise::solution] {
                    let definition = format!(" {}(", exercise.function());
                    assert!(text(exercise, language).contains(&definition), "{name} in {language}");
                }
            }
        }
    }

    #[test]
    fn every_file_belongs_to_an_exercise() {
        let names: Vec<String> = exercises()
            .flat_map(|it| it.languages().into_iter().map(|language| it.file_name(language)))
            .collect();
        for (path, _) in FILES {
            let (folder, name) = path.split_once('/').unwrap();
            let known = names.iter().any(|known| known == name);
            assert!(known || folder == "harness" || *path == "solutions/main.rs", "{path}");
        }
    }
}
