//! One exercise: its `exercise.toml`, and the files beside it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ndarray::{ArrayD, Axis, arr0, stack};
use serde::Deserialize;
use veclife_common::named::Named;

use crate::check::protocol::Part;
use crate::check::samples::Samples;
use crate::value::Value;
use crate::{Language, source};

/// docs/courses.md explains each key.
#[derive(Clone, Default, Deserialize)]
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
    /// For a user's own loop, its Python file. That file makes the inputs.
    #[serde(skip)]
    pub program: Option<PathBuf>,
    /// What running `program` has shown.
    #[serde(skip)]
    pub(crate) samples: Option<Arc<Samples>>,
    /// Whether the function's result is a part of the answer.
    #[serde(skip)]
    pub(crate) returns: bool,
    /// The positions of the inputs that are a part of the answer afterwards.
    #[serde(skip)]
    pub(crate) changed: Vec<usize>,
    pub task: String,
    pub call: String,
    pub(crate) changes: Option<String>,
    #[serde(default)]
    pub needs: Needs,
    #[serde(default)]
    pub released: bool,
    pub inputs: Vec<Input>,
    pub(crate) answer: Answers,
    #[serde(default)]
    pub(crate) cases: Vec<Vec<Numbers>>,
    /// The axes that stay short in real use, each with a usual length. The others are long.
    #[serde(default)]
    pub few: BTreeMap<String, usize>,
    /// Two lengths for an axis of `few`, along which a loop is fine but waste is not.
    #[serde(default)]
    pub(crate) grows: BTreeMap<String, [usize; 2]>,
    #[serde(default = "unlimited")]
    pub(crate) longest: usize,
    pub(crate) together: Option<[usize; 2]>,
    pub(crate) megabytes: Option<f64>,
    #[serde(default)]
    pub(crate) warnings_fail: bool,
    #[serde(default)]
    pub(crate) hints: Hints,
    #[serde(default)]
    pub traps: Vec<Lesson>,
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

#[derive(Clone, Default, Deserialize)]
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
    pub at_most: Option<String>,
    pub timed: Option<f64>,
    /// A small and a large value, for a number that must cost no more when it is large.
    pub long: Option<[usize; 2]>,
    pub(crate) example: Numbers,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Answer {
    #[serde(rename = "type")]
    pub dtype: String,
    example: Numbers,
}

#[derive(Clone, Default, Deserialize)]
#[serde(untagged, expecting = "expected a `type` and an `example`, or a list of such tables")]
pub enum Answers {
    One(Answer),
    Tuple(Vec<Answer>),
    #[default]
    #[serde(skip)]
    Unknown,
}

impl Answers {
    pub fn parts(&self) -> &[Answer] {
        match self {
            Answers::One(answer) => std::slice::from_ref(answer),
            Answers::Tuple(answers) => answers,
            Answers::Unknown => &[],
        }
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hints {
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
                stack(Axis(0), &Vec::from_iter(rows.iter().map(|it| it.0.view())))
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
    pub fn named(name: String) -> Input {
        Input { name, dtype: "f64".into(), ..Input::default() }
    }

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

/// What to call the part of a result that has this place in its tuples.
pub fn result_name(place: &str) -> String {
    if place.is_empty() { String::new() } else { format!("result{place}") }
}

pub fn afterwards(exercise: &Exercise, input: usize) -> String {
    format!("{} afterwards", exercise.inputs[input].name)
}

impl Exercise {
    /// An exercise that is one function of a Python file. Only running it shows its inputs.
    pub fn of_program(path: &Path, text: &str, function: &str) -> Exercise {
        let plain_loop = source::definition(text, function);
        let signature = source::signature(text, function, Language::Numpy);
        let helpers = source::without(text, &[function, "inputs", "solution"]);
        let start = format!("{helpers}{signature}\n    raise NotImplementedError\n");
        let task = plain_loop.split("\"\"\"").nth(1).unwrap_or("Do what this loop does.");
        let task = Vec::from_iter(task.split_whitespace()).join(" ");
        let solution = match source::definition(text, "solution") {
            none if none.is_empty() => none,
            found => helpers.clone() + &found.replacen("solution", function, 1),
        };
        let files =
            [("loop.py", helpers + &plain_loop), ("start.py", start), ("solution.py", solution)];
        Exercise {
            name: function.into(),
            files: files.into_iter().map(|(name, text)| (name.into(), text)).collect(),
            program: Some(path.into()),
            task,
            call: function.into(),
            ..Exercise::default()
        }
    }

    /// The same exercise, for a function with another name.
    pub fn calling(&self, function: &str) -> Exercise {
        Exercise { call: format!("{function}{}", self.arguments()), ..self.clone() }
    }

    /// The call without its function's name.
    pub fn arguments(&self) -> &str {
        &self.call[self.function().len()..]
    }

    pub fn function(&self) -> &str {
        self.call.split('(').next().unwrap_or_default()
    }

    pub fn example(&self) -> (Vec<Value>, Vec<Part<Value>>) {
        let label = |position| match (&self.answer, self.changed.first()) {
            (_, Some(&input)) => afterwards(self, input),
            (Answers::Tuple(_), _) => result_name(&format!("[{position}]")),
            _ => String::new(),
        };
        let part = |(position, it): (usize, &Answer)| {
            (label(position), Value::of(&it.dtype, it.example.0.view()))
        };
        let answer = self.answer.parts().iter().enumerate().map(part).collect();
        (self.inputs.iter().map(Input::example).collect(), answer)
    }

    /// Inputs that chance would not find.
    pub fn special_cases(&self) -> impl Iterator<Item = Vec<Value>> {
        self.cases.iter().map(|case| {
            let pairs = self.inputs.iter().zip(case);
            pairs.map(|(input, numbers)| input.value(numbers.0.clone())).collect()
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

    /// Whether a file has only the starting code. It may come from an earlier release, whose comments
    /// and whose words in the `todo!` differ from today's.
    pub fn is_untouched(&self, language: Language, text: &str) -> bool {
        let start = self.start(language);
        [start, &source::essence(start)]
            .iter()
            .any(|start| source::code(text).eq(source::code(start)))
    }

    /// An exercise with no starting file starts from its loop.
    pub fn start(&self, language: Language) -> &str {
        self.file("start", language).unwrap_or_else(|| self.plain_loop(language))
    }
}
