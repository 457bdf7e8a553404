//! Reading `course.toml` and `exercise.toml`. A mistake in one names its file and its line.

use std::ops::Range;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use veclife_common::wording::{printable, quoted};

use crate::check::cases::{letters, long_letters};
use crate::exercise::{Exercise, Input};
use crate::source::is_identifier;
use crate::value::{Kind, Value};

const TYPES: [&str; 12] =
    ["bool", "u8", "u16", "u32", "u64", "usize", "i8", "i16", "i32", "i64", "f32", "f64"];
const MOST_SIDE: usize = 64;
const MOST_GROWN: usize = 1024;
const MOST_CELLS: usize = 5_000_000;

pub struct Manifest<'a> {
    pub path: &'a str,
    pub text: &'a str,
}

/// A key, the position in its list, and what is wrong there.
type Mistake = (&'static str, Option<usize>, String);

impl Manifest<'_> {
    pub fn at(&self, span: Range<usize>, message: &str) -> String {
        let line = 1 + self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        format!("{}:{line}: {}", printable(self.path), printable(message))
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T, String> {
        let read = toml::from_str(self.text);
        let read = read.map_err(|error| self.at(error.span().unwrap_or(0..0), error.message()))?;
        match self.top().as_ref().and_then(control_character) {
            Some(span) => Err(self.at(span, "this text has a control character")),
            None => Ok(read),
        }
    }

    fn top(&self) -> Option<Spanned<DeValue<'_>>> {
        Some(Spanned::new(0..0, DeValue::Table(DeTable::parse(self.text).ok()?.into_inner())))
    }

    pub fn exercise(&self) -> Result<Exercise, String> {
        let mut exercise: Exercise = self.read()?;
        let is_changed = |input: &Input| Some(&input.name) == exercise.changes.as_ref();
        exercise.changed = Vec::from_iter(exercise.inputs.iter().position(is_changed));
        exercise.returns = exercise.changes.is_none();
        let Err((key, position, message)) = check(&exercise) else { return Ok(exercise) };
        let top = self.top();
        let value = top.as_ref().and_then(|top| top.get_ref().get(key));
        let value = position.and_then(|position| value?.get_ref().get(position)).or(value);
        Err(self.at(value.map_or(0..0, Spanned::span), &message))
    }
}

/// A course's words go to a student's terminal.
pub fn is_control(character: char) -> bool {
    character.is_control() && !matches!(character, '\n' | '\t')
}

fn control_character(value: &Spanned<DeValue>) -> Option<Range<usize>> {
    match value.get_ref() {
        DeValue::String(text) => text.contains(is_control).then(|| value.span()),
        DeValue::Array(values) => values.iter().find_map(control_character),
        DeValue::Table(table) => table.values().find_map(control_character),
        _ => None,
    }
}

fn check(exercise: &Exercise) -> Result<(), Mistake> {
    let need =
        |is_so: bool, key, message: &str| is_so.then_some(()).ok_or((key, None, message.into()));
    let (letters, inputs) = (letters(exercise), &exercise.inputs);
    for (position, input) in inputs.iter().enumerate() {
        check_input(input, &inputs[..position], &letters)
            .map_err(|it| ("inputs", Some(position), it))?;
    }
    let is_call = is_identifier(exercise.function()) && exercise.call.ends_with(')');
    need(is_call, "call", "expected a call, such as \"clamp(&x, low, high)\"")?;
    need((1..=3).contains(&letters.len()), "inputs", "the shapes need one to three letters")?;
    let is_few = |(letter, side): (&String, _)| {
        letters.contains(&&**letter) && (1..=MOST_SIDE).contains(side)
    };
    let message =
        format!("expected letters of the shapes, each with a length from 1 to {MOST_SIDE}");
    need(exercise.few.iter().all(is_few), "few", &message)?;
    let rises = |(letter, &[small, large]): (&String, &[usize; 2])| {
        exercise.few.contains_key(letter) && 0 < small && small < large && large <= MOST_GROWN
    };
    let message =
        format!("expected letters of `few`, each with two rising lengths up to {MOST_GROWN}");
    need(exercise.grows.iter().all(rises), "grows", &message)?;
    need(!long_letters(exercise).is_empty(), "few", "at least one axis must be long")?;
    let answers = exercise.answer.parts();
    need(!answers.is_empty(), "answer", "expected at least one answer")?;
    answers.iter().try_for_each(|it| check_type(&it.dtype)).map_err(|it| ("answer", None, it))?;
    let in_place = exercise.changed.len() == 1 && answers.len() == 1;
    need(
        exercise.returns || in_place,
        "changes",
        "expected the name of the input that holds the one answer",
    )?;
    need(exercise.longest >= 16, "longest", "expected at least 16")?;
    let [small, large] = exercise.together.unwrap_or([1, 2]);
    let long = long_letters(exercise);
    let long_axes = |input: &Input| {
        input.sides().filter(|it| it.letter.is_some_and(|it| long.contains(&it))).count()
    };
    let cells = inputs.iter().map(|it| large.saturating_pow(long_axes(it) as u32)).max();
    let message =
        format!("expected a small length and a larger one, for at most {MOST_CELLS} cells");
    need(0 < small && small < large && cells <= Some(MOST_CELLS), "together", &message)?;
    need(
        exercise.megabytes.is_none() || exercise.together.is_some(),
        "megabytes",
        "this needs `together`",
    )?;
    for (position, case) in exercise.cases.iter().enumerate() {
        if !case.iter().map(|it| it.0.ndim()).eq(inputs.iter().map(|it| it.sides().count())) {
            return Err((
                "cases",
                Some(position),
                "expected a value for each input, with its number of axes".into(),
            ));
        }
    }
    Ok(())
}

fn check_type(dtype: &str) -> Result<(), String> {
    let message = || format!("{} is not a type: expected {}", quoted(dtype), TYPES.join(", "));
    TYPES.contains(&dtype).then_some(()).ok_or_else(message)
}

fn check_input(input: &Input, earlier: &[Input], letters: &[&str]) -> Result<(), String> {
    let Input { name, dtype, shape, range: [low, high], .. } = input;
    check_type(dtype)?;
    let need = |is_so: bool, message: &str| {
        is_so.then_some(()).ok_or_else(|| format!("input {}: {message}", quoted(name)))
    };
    need(
        is_identifier(name) && earlier.iter().all(|it| it.name != *name),
        "expected a variable's name, used once",
    )?;
    let is_number = |term: &str| term.trim().parse().is_ok_and(|it| (1..=MOST_SIDE).contains(&it));
    let is_side = |side: &str| match side.split_once('+') {
        Some((letter, plus)) => is_identifier(letter.trim()) && is_number(plus),
        None => is_identifier(side.trim()) || is_number(side),
    };
    let axes = shape.split_terminator(',').count();
    need(
        shape.split_terminator(',').all(is_side) && axes <= 3,
        "expected a shape with up to three sides, such as \"n, m + 2, 3\"",
    )?;
    need(
        input.example.0.ndim() == axes,
        "the example and the shape differ in their number of axes",
    )?;
    let is_float = Kind::of(dtype).precision() > 0.0;
    let fits = |&it: &f64| {
        it.is_finite()
            && (is_float || Value::of(dtype, ndarray::aview0(&it).into_dyn()).array().sum() == it)
    };
    let is_bool = |&it: &f64| dtype != "bool" || it <= 1.0;
    let mut numbers =
        [low, high].into_iter().chain(&input.example.0).chain(&input.border).chain(&input.timed);
    need(
        numbers.all(|it| fits(it) && is_bool(it)),
        &format!("one of its numbers does not fit {dtype}"),
    )?;
    need(low <= high, "the range must go from low to high")?;
    need(input.step.is_none_or(|step| step > 0.0), "the step must be above 0")?;
    need(
        input.long.is_none_or(|[small, large]| axes == 0 && small < large && large <= MOST_CELLS),
        "`long` is for a number, and rises",
    )?;
    need(
        input.at_most.as_deref().is_none_or(|it| letters.contains(&it)),
        "`at_most` must be a letter of the shapes",
    )
}
