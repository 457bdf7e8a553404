//! What an `exercise.toml` says. docs/courses.md explains each key.

use std::collections::BTreeMap;

use ndarray::{ArrayD, Axis, arr0, stack};
use serde::Deserialize;

use crate::Language;
use crate::data::{Data, Named, Value};

pub const MOST_AXES: usize = 3;

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    pub lesson: Option<Lesson>,
    pub task: String,
    pub call: String,
    pub changes: Option<String>,
    #[serde(default)]
    pub needs: Needs,
    /// In a checkout its Rust file lies where `cargo test` finds it. A stored course may have
    /// the key under its first name.
    #[serde(default, alias = "released")]
    pub checked_by_cargo: bool,
    pub inputs: Vec<Input>,
    pub answer: Answers,
    #[serde(default)]
    pub cases: Vec<Vec<Numbers>>,
    /// The axes that stay short in real use, each with a usual length. The others are long.
    #[serde(default)]
    pub few: BTreeMap<String, usize>,
    /// Two lengths for an axis of `few`, along which a loop is fine but waste is not.
    #[serde(default)]
    pub grows: BTreeMap<String, [usize; 2]>,
    #[serde(default = "unlimited")]
    pub longest: usize,
    pub together: Option<[usize; 2]>,
    pub megabytes: Option<f64>,
    #[serde(default)]
    pub warnings_fail: bool,
    /// Whether numpy's warnings about arithmetic are errors even under `np.errstate`.
    #[serde(default)]
    pub silencing_fails: bool,
    /// The tool that an answer must use, though a loop over whole arrays would be reasonable too.
    pub insists_on: Option<String>,
    #[serde(default)]
    hints: Hints,
    #[serde(default)]
    pub traps: Vec<Lesson>,
}

impl Manifest {
    pub fn function(&self) -> &str {
        self.call.split('(').next().unwrap_or_default()
    }

    pub fn hints(&self, language: Language) -> &[String] {
        match language {
            Language::Numpy => &self.hints.numpy,
            Language::Rust => &self.hints.rust,
        }
    }

    /// The position of the input that holds the answer afterwards.
    pub fn changed_input(&self) -> Option<usize> {
        self.inputs.iter().position(|input| Some(&input.name) == self.changes.as_ref())
    }

    /// The names of the axes, such as `h` and `w`. Those that count rows come first.
    pub fn letters(&self) -> Vec<&str> {
        let mut letters = Vec::new();
        for axis in 0..MOST_AXES {
            for letter in self.inputs.iter().filter_map(|input| input.sides().nth(axis)?.letter) {
                if !letters.contains(&letter) {
                    letters.push(letter);
                }
            }
        }
        letters
    }

    pub fn long_letters(&self) -> Vec<&str> {
        self.letters().into_iter().filter(|&letter| !self.few.contains_key(letter)).collect()
    }

    pub fn example_inputs(&self) -> Vec<Value> {
        self.inputs.iter().map(Input::example).collect()
    }

    pub fn example_answer(&self) -> Data {
        let array = |answer: &Answer| Data::from(Value::of(&answer.dtype, answer.example.0.view()));
        match &self.answer {
            Answers::Tuple(answers) if self.changes.is_none() => {
                Data::Tuple(answers.iter().map(array).collect())
            }
            answers => array(&answers.parts()[0]),
        }
    }

    /// The values of a call, with the names of the inputs.
    pub fn named(&self, values: &[Value]) -> Vec<Named> {
        let pairs = self.inputs.iter().zip(values);
        pairs.map(|(input, value)| Named::new(&input.name, value.clone())).collect()
    }
}

fn unlimited() -> usize {
    usize::MAX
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

    /// False if it has code only in the other language.
    pub fn is_for(&self, language: Language) -> bool {
        self.code(language).is_some() || self.code(language.other()).is_none()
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

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Input {
    pub name: String,
    #[serde(rename = "type")]
    pub dtype: String,
    #[serde(default)]
    pub shape: String,
    pub range: [f64; 2],
    pub step: Option<f64>,
    #[serde(default)]
    pub sorted: bool,
    pub border: Option<f64>,
    /// The share of its random values that are NaN.
    pub missing: Option<f64>,
    pub at_most: Option<String>,
    pub timed: Option<f64>,
    /// A small and a large value, for a number that must cost no more when it is large.
    pub long: Option<[usize; 2]>,
    pub example: Numbers,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Answer {
    #[serde(rename = "type")]
    pub dtype: String,
    pub example: Numbers,
}

#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "expected a `type` and an `example`, or a list of such tables")]
pub enum Answers {
    One(Answer),
    Tuple(Vec<Answer>),
}

impl Answers {
    pub fn parts(&self) -> &[Answer] {
        match self {
            Answers::One(answer) => std::slice::from_ref(answer),
            Answers::Tuple(answers) => answers,
        }
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Hints {
    #[serde(default)]
    numpy: Vec<String>,
    #[serde(default)]
    rust: Vec<String>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(try_from = "Nested")]
pub struct Numbers(pub ArrayD<f64>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a number, or a list whose rows have equal lengths")]
enum Nested {
    Number(f64),
    Bool(bool),
    List(Vec<Numbers>),
}

impl TryFrom<Nested> for Numbers {
    type Error = &'static str;

    fn try_from(nested: Nested) -> Result<Numbers, Self::Error> {
        let array = match nested {
            Nested::Number(number) => Ok(arr0(number).into_dyn()),
            Nested::Bool(truth) => Ok(arr0(truth.into()).into_dyn()),
            Nested::List(rows) => {
                stack(Axis(0), &Vec::from_iter(rows.iter().map(|row| row.0.view())))
            }
        };
        array
            .map(Numbers)
            .map_err(|_| "expected a list that is not empty, with rows of equal lengths")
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
        Value::of(&self.dtype, array.view())
    }

    pub fn example(&self) -> Value {
        self.value(self.example.0.clone())
    }
}
