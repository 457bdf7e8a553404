//! How an answer differs from the loop's.

use super::pairs::{Pair, Part, Place, Unlike, Unlikeness, pairs};
use crate::data::{Data, Named, Number};
use crate::protocol::Effect;

/// Which of the things that a call leaves behind make up its answer.
#[derive(Clone, Default)]
pub struct Contract {
    pub returns: bool,
    /// The positions of the inputs that are changed in place.
    pub changed: Vec<usize>,
}

/// Decides which differences are faults.
pub trait Standard {
    fn allowance(&self, pair: &Pair) -> Allowance<'_>;

    /// Asked when the kinds of the two types differ.
    fn demands_type(&self, pair: &Pair) -> bool;
}

/// How far each number of one array may be from the expected one.
#[derive(Clone, Copy, Default)]
pub struct Allowance<'a> {
    pub relative: f64,
    pub absolute: f64,
    /// More for each element, row by row. It may be empty.
    pub extra: &'a [f64],
}

impl Allowance<'_> {
    fn accepts(&self, position: usize, expected: Number, answer: Number) -> bool {
        let gap = expected.gap(answer);
        let extra = self.extra.get(position).unwrap_or(&0.0);
        gap == 0.0
            || (gap.is_finite() && gap <= self.absolute + self.relative * expected.size() + extra)
    }
}

/// The first part of an answer that is wrong.
pub struct Mismatch {
    pub place: Place,
    pub expected: Data,
    pub answer: Data,
    pub faults: Vec<Fault>,
    /// The positions of the numbers that differ, counted row by row.
    pub differing: Vec<usize>,
    /// How far the first of those moves in the loop's own answer when its floats are moved in their
    /// last digits. It is known only if that is about as far as the difference.
    pub sensitivity: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    Axis(AxisFault),
    /// The function should write into this input, but left it as it was.
    NotInPlace(String),
    /// The faults that follow are in one of several parts.
    InPart,
    Unlike(Unlikeness),
    Shape,
    Dtype,
    Values,
    /// The function should leave this input alone.
    ChangedInput(String),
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

impl Contract {
    /// The result, and then the inputs that the loop changes.
    pub fn answer(&self, inputs: &[Named], effect: &Effect) -> Vec<Part> {
        let result = self.returns.then(|| Part {
            place: Place::default(),
            data: effect.result.clone().unwrap_or_else(|| Data::Text("None".into())),
        });
        let changed = self.changed.iter().filter_map(|&position| {
            let Named { name, data: before } = inputs.get(position)?;
            let after = effect.after.get(position).cloned().flatten();
            let place = Place { input: Some(name.clone()), path: String::new() };
            Some(Part { place, data: after.unwrap_or_else(|| before.clone()) })
        });
        result.into_iter().chain(changed).collect()
    }

    /// `None` if the call was right.
    pub fn mismatch(
        &self,
        inputs: &[Named],
        effect: &Effect,
        expected: &[Part],
        standard: &dyn Standard,
    ) -> Option<Mismatch> {
        let answer = self.answer(inputs, effect);
        let positions = || inputs.iter().enumerate();
        let is_harmed = |position| !self.changed.contains(&position) && effect.changed(position);
        let harmed = positions().filter(|&(position, _)| is_harmed(position));
        let harms =
            Vec::from_iter(harmed.map(|(_, input)| Fault::ChangedInput(input.name.clone())));

        let Some(mut mismatch) = first_mismatch(expected, &answer, standard) else {
            let (position, input) = positions().find(|&(position, _)| is_harmed(position))?;
            let place = Place { input: Some(input.name.clone()), path: String::new() };
            return Some(Mismatch::new(
                place,
                input.data.clone(),
                effect.after[position].clone()?,
                harms,
            ));
        };
        let holder =
            positions().find(|(_, input)| Some(&input.name) == mismatch.place.input.as_ref());
        match holder {
            Some((position, input)) if !effect.changed(position) => {
                mismatch.faults.insert(0, Fault::NotInPlace(input.name.clone()));
            }
            _ if expected.len() > 1 || !mismatch.place.path.is_empty() => {
                mismatch.faults.insert(0, Fault::InPart);
            }
            _ => {}
        }
        mismatch.faults.extend(harms);
        Some(mismatch)
    }
}

impl Mismatch {
    fn new(place: Place, expected: Data, answer: Data, faults: Vec<Fault>) -> Mismatch {
        Mismatch { place, expected, answer, faults, differing: Vec::new(), sensitivity: None }
    }

    /// Whether only numbers differ, so that rounding could be the cause.
    pub fn is_only_in_values(&self) -> bool {
        let is_about_values =
            |fault: &Fault| matches!(fault, Fault::Values | Fault::InPart | Fault::NotInPlace(_));
        self.faults.contains(&Fault::Values) && self.faults.iter().all(is_about_values)
    }
}

pub fn first_mismatch(
    expected: &[Part],
    answer: &[Part],
    standard: &dyn Standard,
) -> Option<Mismatch> {
    match pairs(expected, answer) {
        Ok(pairs) => pairs.into_iter().find_map(|pair| pair.mismatch(standard)),
        Err(unlike) => {
            let Unlike { place, expected, answer, how } = *unlike;
            Some(Mismatch::new(place, expected, answer, vec![Fault::Unlike(how)]))
        }
    }
}

impl Pair {
    fn mismatch(self, standard: &dyn Standard) -> Option<Mismatch> {
        let Pair { expected, answer, .. } = &self;
        // `[]` and `np.array([])` have no shape or type that anybody chose.
        let are_empty = expected.cells() == 0 && answer.cells() == 0;
        if are_empty && (expected.shape == [0] || answer.shape == [0]) {
            return None;
        }
        let (mut faults, mut differing) = (Vec::new(), Vec::new());
        if answer.shape == expected.shape {
            differing = self.differing(standard);
        } else {
            faults.push(Fault::Shape);
        }
        let has_types = expected.cells() > 0 && answer.cells() > 0;
        if has_types && answer.kind() != expected.kind() && standard.demands_type(&self) {
            faults.push(Fault::Dtype);
        }
        if !differing.is_empty() {
            faults.push(Fault::Values);
        }
        let Pair { place, expected, answer } = self;
        let mismatch = Mismatch::new(place, expected.into(), answer.into(), faults);
        (!mismatch.faults.is_empty()).then_some(Mismatch { differing, ..mismatch })
    }

    /// The positions at which the answer is too far off. The shapes are equal.
    pub fn differing(&self, standard: &dyn Standard) -> Vec<usize> {
        if self.expected.has_the_bytes_of(&self.answer) {
            return Vec::new();
        }
        let allowance = standard.allowance(self);
        let numbers = self.expected.numbers().zip(self.answer.numbers()).enumerate();
        let too_far = numbers.filter(|&(position, (expected, answer))| {
            !allowance.accepts(position, expected, answer)
        });
        too_far.map(|(position, _)| position).collect()
    }

    /// How far apart the numbers are, row by row.
    pub fn gaps(&self) -> impl Iterator<Item = f64> {
        self.expected
            .numbers()
            .zip(self.answer.numbers())
            .map(|(expected, answer)| expected.gap(answer))
    }
}
