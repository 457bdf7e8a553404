//! How a student's answer differs from the loop's.

use super::cases::{Case, letters, telling};
use super::protocol::{Part, Returned};
use crate::exercise::{Exercise, afterwards, result_name};
use crate::value::{Value, tuple};

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// With a description of what came instead.
    NoNumbers(String),
    /// With the places of the parts of its result, and of the loop's.
    Tuple([Vec<String>; 2]),
    /// The faults that follow are in this one of several answers.
    In(String),
    /// The function should write into this input, but left it as it was.
    NotInPlace(String),
    /// The function should leave this input alone.
    ChangedInput(String),
    Shape,
    Axis(AxisFault),
    Dtype,
    /// With the index of the first one that differs.
    Values(Vec<usize>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum AxisFault {
    /// The answer is the transpose of the right one.
    Transposed,
    /// It is what the loop gives when rows and columns change places.
    Other,
    /// It is what the loop gives when the whole array is one row or one column.
    Missing,
    /// Its shape is made of the wrong axes. These are shapes in letters, such as `(n, d)`.
    Kept { yours: String, expected: String },
}

/// What one call left behind.
pub struct Effect<'a> {
    pub given: &'a Case,
    pub result: &'a [Part],
    /// `None` stands for an input that is unchanged.
    pub after: &'a [Option<Returned>],
}

impl Effect<'_> {
    fn input(&self, position: usize) -> Returned {
        let after = self.after.get(position).cloned().flatten();
        after.unwrap_or_else(|| Ok(self.given[position].clone()))
    }

    pub fn changed(&self, position: usize) -> bool {
        self.after.get(position).is_some_and(Option::is_some)
    }

    /// The parts of the result, and then the inputs that the loop changes.
    pub fn answer(&self, exercise: &Exercise) -> Vec<Part> {
        let result = self.result.iter().filter(|_| exercise.returns);
        let named = |(place, value): &Part| (result_name(place), value.clone());
        let input = |&it: &usize| (afterwards(exercise, it), self.input(it));
        result.map(named).chain(exercise.changed.iter().map(input)).collect()
    }

    /// `None` if the call was right.
    pub fn mismatch(&self, exercise: &Exercise, expected: &[Part<Value>]) -> Option<Mismatch> {
        let name = |position: usize| exercise.inputs[position].name.clone();
        let harmed =
            (0..self.given.len()).filter(|it| !exercise.changed.contains(it) && self.changed(*it));
        let harms = Vec::from_iter(harmed.map(|it| Fault::ChangedInput(name(it))));
        let answer = self.answer(exercise);
        let mismatch = |part: usize, faults: Vec<Fault>| {
            let (label, expected) = expected[part].clone();
            let answer = answer.iter().find(|it| it.0 == label).and_then(|it| it.1.clone().ok());
            Mismatch { label, expected, answer, faults: [faults, harms.clone()].concat() }
        };

        let results = expected.len() - exercise.changed.len();
        let yours = Vec::from_iter(
            answer.iter().rev().skip(exercise.changed.len()).rev().map(|it| it.0.clone()),
        );
        let wanted = Vec::from_iter(expected[..results].iter().map(|it| it.0.clone()));
        if yours != wanted {
            return Some(mismatch(0, vec![Fault::Tuple([yours, wanted])]));
        }
        for (part, ((label, right), (_, given))) in expected.iter().zip(&answer).enumerate() {
            let mut faults = match given {
                Ok(given) => faults(right, given, exercise.samples.is_some()),
                Err(description) => vec![Fault::NoNumbers(description.clone())],
            };
            if faults.is_empty() {
                continue;
            }
            match part.checked_sub(results).map(|it| exercise.changed[it]) {
                Some(input) if !self.changed(input) => {
                    faults.insert(0, Fault::NotInPlace(name(input)))
                }
                _ if expected.len() > 1 => faults.insert(0, Fault::In(label.clone())),
                _ => {}
            }
            return Some(mismatch(part, faults));
        }
        (!harms.is_empty()).then(|| mismatch(0, Vec::new()))
    }
}

/// The first part of an answer that is wrong.
pub struct Mismatch {
    /// It is empty for a result that is not in a tuple.
    pub label: String,
    pub expected: Value,
    pub answer: Option<Value>,
    pub faults: Vec<Fault>,
}

fn faults(expected: &Value, answer: &Value, any_number_will_do: bool) -> Vec<Fault> {
    let mut faults = Vec::new();
    if answer.shape != expected.shape {
        faults.push(Fault::Shape);
    }
    // A total in Python starts as the integer 0, and may or may not become a float.
    if answer.kind() != expected.kind() && !(any_number_will_do && expected.shape.is_empty()) {
        faults.push(Fault::Dtype);
    }
    if answer.shape == expected.shape
        && let Some(position) = expected.differences(answer).next()
    {
        let below = |axis: usize| expected.shape[axis + 1..].iter().product::<usize>();
        let index =
            expected.shape.iter().enumerate().map(|(axis, side)| position / below(axis) % side);
        faults.push(Fault::Values(index.collect()));
    }
    faults
}

/// The ways to lay out a table's cells so that a loop works along the wrong axis, or along none.
#[derive(Clone, Copy)]
pub enum Layout {
    Transposed,
    OneRow,
    OneColumn,
}

impl Layout {
    /// The layouts that make sense: the exercise must turn one table into another like it.
    pub fn all_for(exercise: &Exercise) -> &'static [Layout] {
        let (inputs, answer) = exercise.example();
        match (&inputs[..], &answer[..]) {
            ([table], [(_, answer)]) if answer.shape.len() == 2 && table.shape == answer.shape => {
                let padded = exercise.inputs[0].sides().any(|side| side.plus > 0);
                if padded { &[] } else { &[Layout::Transposed, Layout::OneRow, Layout::OneColumn] }
            }
            _ => &[],
        }
    }

    pub fn apply(self, table: &Value) -> Value {
        match self {
            Layout::Transposed => table.with(table.array().t()),
            Layout::OneRow => reshaped(table, &[1, table.cells()]),
            Layout::OneColumn => reshaped(table, &[table.cells(), 1]),
        }
    }

    /// Lays the loop's answer out like the table to which `apply` was given.
    pub fn undo(self, answer: &Value, table: &Value) -> Value {
        match self {
            Layout::Transposed => self.apply(answer),
            Layout::OneRow | Layout::OneColumn => reshaped(answer, &table.shape),
        }
    }

    pub fn fault(self) -> AxisFault {
        match self {
            Layout::Transposed => AxisFault::Other,
            Layout::OneRow | Layout::OneColumn => AxisFault::Missing,
        }
    }
}

fn reshaped(value: &Value, shape: &[usize]) -> Value {
    Value { shape: shape.into(), ..value.clone() }
}

/// What the answer to the `telling` input shows about its axes. Small inputs cannot tell them apart.
pub fn axis_fault(exercise: &Exercise, expected: &Value, answer: &Value) -> Option<AxisFault> {
    if expected.shape.len() == 2 && expected.matches(&Layout::Transposed.apply(answer)) {
        return Some(AxisFault::Transposed);
    }
    let (letters, (_, lengths)) = (letters(exercise), telling(exercise));
    let in_letters = |value: &Value| -> Option<String> {
        let letter = |side| letters.iter().zip(lengths).find(|it| it.1 == side).map(|it| *it.0);
        Some(tuple(&value.shape.iter().copied().map(letter).collect::<Option<Vec<_>>>()?))
    };
    let (yours, wanted) = (in_letters(answer)?, in_letters(expected)?);
    // With one axis, or with padding, a length that matches a letter may just be off by one or two.
    let padded = exercise.inputs.iter().flat_map(|input| input.sides()).any(|side| side.plus > 0);
    (letters.len() > 1 && !padded && yours != wanted)
        .then_some(AxisFault::Kept { yours, expected: wanted })
}
