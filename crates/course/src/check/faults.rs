//! How a student's answer differs from the loop's.

use ndarray::{Dimension, IxDyn};

use super::cases::{Case, letters, telling};
use super::protocol::Returned;
use crate::exercise::Exercise;
use crate::value::{Value, tuple};

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// With a description of what came instead.
    NoNumbers(String),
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
    pub result: &'a Returned,
    /// `None` stands for an input that is unchanged.
    pub after: &'a [Option<Returned>],
}

impl Effect<'_> {
    fn input(&self, position: usize) -> Returned {
        let after = self.after.get(position).cloned().flatten();
        after.unwrap_or_else(|| Ok(self.given[position].clone()))
    }

    pub fn changed(&self, position: usize) -> bool {
        !self.input(position).is_ok_and(|after| after.array == self.given[position].array)
    }

    pub fn answer(&self, exercise: &Exercise) -> Returned {
        exercise.changed_input().map_or_else(|| self.result.clone(), |it| self.input(it))
    }

    /// The list is empty if the call was right.
    pub fn faults(&self, exercise: &Exercise, expected: &Value) -> Vec<Fault> {
        let name = |position: usize| exercise.inputs[position].name.clone();
        let target = exercise.changed_input();
        let harmed = (0..self.given.len()).filter(|&it| Some(it) != target && self.changed(it));
        let mut faults: Vec<Fault> = harmed.map(|it| Fault::ChangedInput(name(it))).collect();
        let answer = match self.answer(exercise) {
            Ok(answer) => answer,
            Err(description) => return [vec![Fault::NoNumbers(description)], faults].concat(),
        };
        if answer.array.shape() != expected.array.shape() {
            faults.push(Fault::Shape);
        }
        if answer.kind() != expected.kind() {
            faults.push(Fault::Dtype);
        }
        if let Some(index) = first_difference(expected, &answer) {
            let untouched = target.filter(|&it| !self.changed(it));
            faults.extend(untouched.map(|it| Fault::NotInPlace(name(it))));
            faults.push(Fault::Values(index));
        }
        faults
    }
}

fn first_difference(expected: &Value, answer: &Value) -> Option<Vec<usize>> {
    let comparable = expected.array.shape() == answer.array.shape();
    let mut pairs = expected.array.indexed_iter().zip(&answer.array).filter(|_| comparable);
    let ((index, _), _) = pairs.find(|&((_, &right), &given)| !expected.accepts(right, given))?;
    Some(index.slice().to_vec())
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
        match &inputs[..] {
            [table] if answer.array.ndim() == 2 && table.array.dim() == answer.array.dim() => {
                let padded = exercise.inputs[0].sides().any(|side| side.plus > 0);
                if padded { &[] } else { &[Layout::Transposed, Layout::OneRow, Layout::OneColumn] }
            }
            _ => &[],
        }
    }

    pub fn apply(self, table: &Value) -> Value {
        match self {
            Layout::Transposed => table.with(table.array.t().to_owned()),
            Layout::OneRow => reshaped(table, &[1, table.array.len()]),
            Layout::OneColumn => reshaped(table, &[table.array.len(), 1]),
        }
    }

    /// Lays the loop's answer out like the table to which `apply` was given.
    pub fn undo(self, answer: &Value, table: &Value) -> Value {
        match self {
            Layout::Transposed => self.apply(answer),
            Layout::OneRow | Layout::OneColumn => reshaped(answer, table.array.shape()),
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
    value.with(value.array.to_shape(IxDyn(shape)).expect("as many cells").into_owned())
}

/// What the answer to the `telling` input shows about its axes. Small inputs cannot tell them apart.
pub fn axis_fault(exercise: &Exercise, expected: &Value, answer: &Value) -> Option<AxisFault> {
    if expected.array.ndim() == 2 && expected.matches(answer.array.t()) {
        return Some(AxisFault::Transposed);
    }
    let (letters, (_, lengths)) = (letters(exercise), telling(exercise));
    let in_letters = |value: &Value| -> Option<String> {
        let letter = |side| letters.iter().zip(lengths).find(|it| it.1 == side).map(|it| *it.0);
        Some(tuple(&value.array.shape().iter().copied().map(letter).collect::<Option<Vec<_>>>()?))
    };
    let (yours, wanted) = (in_letters(answer)?, in_letters(expected)?);
    // With one axis, or with padding, a length that matches a letter may just be off by one or two.
    let padded = exercise.inputs.iter().flat_map(|input| input.sides()).any(|side| side.plus > 0);
    (letters.len() > 1 && !padded && yours != wanted)
        .then_some(AxisFault::Kept { yours, expected: wanted })
}
