//! One exercise: its `exercise.toml`, and the files beside it.

use std::collections::BTreeMap;

use ndarray::{ArrayD, Axis, arr0, stack};
use serde::Deserialize;
use veclife_common::named::Named;

use crate::Language;
use crate::value::Value;

/// exercises/README.md explains each key.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exercise {
    /// The name of its folder.
    #[serde(skip)]
    pub name: String,
    /// Such as "chapter 3: Broadcasting".
    #[serde(skip)]
    pub chapter: String,
    /// Only the first exercise of a chapter has one.
    #[serde(skip)]
    pub lesson: Option<Lesson>,
    /// The text of `loop.py` and the like.
    #[serde(skip)]
    pub(crate) files: BTreeMap<String, String>,
    pub task: String,
    pub call: String,
    pub(crate) changes: Option<String>,
    #[serde(default)]
    pub needs: Needs,
    #[serde(default)]
    pub released: bool,
    pub inputs: Vec<Input>,
    answer: Answer,
    #[serde(default)]
    cases: Vec<Vec<Numbers>>,
    /// The axes that stay short in real use, each with a usual length. The others are long.
    #[serde(default)]
    pub few: BTreeMap<String, usize>,
    hints: Hints,
    #[serde(default)]
    pub traps: Vec<Lesson>,
}

/// A few sentences, and the code that they are about: a worked example, or a known mistake.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    pub says: String,
    numpy: Option<String>,
    rust: Option<String>,
}

impl Lesson {
    pub fn code(&self, language: Language) -> Option<&str> {
        match language {
            Language::Numpy => self.numpy.as_deref(),
            Language::Rust => self.rust.as_deref(),
        }
    }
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
    /// A small and a large value, for a number that must cost no more when it is large.
    pub long: Option<[usize; 2]>,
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
                stack(Axis(0), &views).expect("the rows in exercise.toml have equal lengths")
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

    /// What the student's file is called.
    pub fn file_name(&self, language: Language) -> String {
        format!("{}.{}", self.name.replace('-', "_"), language.extension())
    }

    fn file(&self, stem: &str, language: Language) -> Option<&str> {
        self.files.get(&format!("{stem}.{}", language.extension())).map(String::as_str)
    }

    pub fn comes_in(&self, language: Language) -> bool {
        self.file("loop", language).is_some()
    }

    pub fn languages(&self) -> Vec<Language> {
        Language::VARIANTS.iter().copied().filter(|&language| self.comes_in(language)).collect()
    }

    /// The specification. Like the next two, it is empty in a language that the exercise lacks.
    pub fn plain_loop(&self, language: Language) -> &str {
        self.file("loop", language).unwrap_or_default()
    }

    pub fn solution(&self, language: Language) -> &str {
        self.file("solution", language).unwrap_or_default()
    }

    /// The Rust that follows numpy line for line, where that is not the best Rust.
    pub fn mirror(&self, language: Language) -> Option<&str> {
        self.file("mirror", language)
    }

    /// An exercise with no starting file starts from its loop.
    pub fn start(&self, language: Language) -> &str {
        self.file("start", language).unwrap_or_else(|| self.plain_loop(language))
    }
}
