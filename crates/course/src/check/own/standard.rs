//! Which differences from a user's own loop are faults.

use std::collections::HashMap;

use crate::check::mismatch::{Allowance, Standard};
use crate::check::pairs::{Pair, Part, Place};
use crate::data::{Kind, Value};

/// Two right ways to work out one double, such as two libraries' `exp`, agree at least this well.
const LEAST_RELATIVE: f64 = 1e-13;
/// Rounding moves any answer by a few units in its last place.
const LEAST_UNITS: f64 = 8.0;

/// The user's own choices. `None` stands for the default.
#[derive(Clone, Copy, Default)]
pub struct Leeway {
    pub relative: Option<f64>,
    pub absolute: Option<f64>,
}

/// What the loop's answers are like at one place, over all the samples.
#[derive(Default)]
struct Habit {
    kinds: Vec<Kind>,
    /// Some of its numbers that are not 0.
    sizes: Vec<f64>,
}

pub struct Expectations {
    leeway: Leeway,
    habits: HashMap<Place, Habit>,
}

impl Expectations {
    pub fn of<'a>(answers: impl Iterator<Item = &'a Part>, leeway: Leeway) -> Expectations {
        let mut habits: HashMap<Place, Habit> = HashMap::new();
        for Part { place, data } in answers {
            data.walk("", &mut |path, data| {
                let Some(value) = data.as_array().filter(|value| value.cells() > 0) else { return };
                let habit = habits.entry(Place { path: path.into(), ..place.clone() }).or_default();
                if !habit.kinds.contains(&value.kind()) {
                    habit.kinds.push(value.kind());
                }
                habit.sizes.extend(some_sizes(value));
            });
        }
        Expectations { leeway, habits }
    }

    /// Whether the user has replaced the measured tolerance with one of their own.
    pub fn is_fixed(&self) -> bool {
        self.leeway.relative.is_some()
    }

    /// The median size of the numbers that are not 0, at this place in all the answers.
    pub fn usual_size(&self, place: &Place) -> f64 {
        self.habits.get(place).map_or(0.0, |habit| median(habit.sizes.clone()))
    }
}

fn some_sizes(value: &Value) -> impl Iterator<Item = f64> {
    const ENOUGH: usize = 100;
    // An odd step does not stay in one column of a table with two or four.
    let step = (value.cells() / ENOUGH) | 1;
    let sizes = (0..value.cells()).step_by(step).map(|position| value.number(position).size());
    sizes.filter(|size| size.is_normal())
}

fn median(mut sizes: Vec<f64>) -> f64 {
    sizes.sort_by(f64::total_cmp);
    sizes.get(sizes.len().saturating_sub(1) / 2).copied().unwrap_or(0.0)
}

/// The relative distance between two floats of the type in which a pair is compared.
/// It is 0 if both are integers.
pub fn epsilon(pair: &Pair) -> f64 {
    let kinds = [pair.expected.kind(), pair.answer.kind()];
    match kinds.into_iter().find(|kind| !kind.is_exact()) {
        None => 0.0,
        Some(kind) if kind.is_short() => f32::EPSILON.into(),
        Some(_) => f64::EPSILON,
    }
}

/// The standard for one sample.
pub struct OwnStandard<'a> {
    pub expectations: &'a Expectations,
    /// How many numbers the inputs hold. A sum of that many, in another order, rounds differently.
    pub input_cells: usize,
    /// What experiments with noise have shown rounding to explain, for each element.
    pub explained: HashMap<Place, Vec<f64>>,
}

impl Standard for OwnStandard<'_> {
    fn allowance(&self, pair: &Pair) -> Allowance<'_> {
        let (leeway, epsilon) = (self.expectations.leeway, epsilon(pair));
        let chosen_absolute = leeway.absolute.unwrap_or(0.0);
        if epsilon == 0.0 {
            return Allowance { absolute: chosen_absolute, ..Allowance::default() };
        }
        if let Some(relative) = leeway.relative {
            let usual = || relative * self.expectations.usual_size(&pair.place);
            return Allowance {
                relative,
                absolute: leeway.absolute.unwrap_or_else(usual),
                extra: &[],
            };
        }
        let units = LEAST_UNITS.max((self.input_cells as f64).sqrt());
        let relative = LEAST_RELATIVE.max(units * epsilon);
        // A 0 among other numbers may be what is left of a sum of such numbers.
        let absolute = LEAST_UNITS * epsilon * median(some_sizes(&pair.expected).collect());
        let extra = self.explained.get(&pair.place).map_or(&[][..], Vec::as_slice);
        match pair.expected.kind().is_exact() {
            // A large count that a float has rounded is simply another number.
            true if pair.expected.numbers().any(|number| number.size() * relative > 0.25) => {
                Allowance { absolute: chosen_absolute, ..Allowance::default() }
            }
            _ => Allowance { relative, absolute: absolute + chosen_absolute, extra },
        }
    }

    /// Python picks many types by accident: a total starts as the integer 0, and may stay one.
    fn demands_type(&self, Pair { place, expected, answer }: &Pair) -> bool {
        let habit = self.expectations.habits.get(place);
        let is_settled = habit.is_some_and(|habit| habit.kinds.len() == 1);
        let is_always_zero = habit.is_none_or(|habit| habit.sizes.is_empty());
        let is_a_list_of_whole_floats =
            answer.is_list && answer.kind() == Kind::Integer && !expected.kind().is_exact();
        // Python has one kind of float, so a list cannot say how wide its numbers should be.
        let are_floats = !expected.kind().is_exact() && !answer.kind().is_exact();
        let differs_in_width =
            are_floats && expected.kind().is_complex() == answer.kind().is_complex();
        let is_an_accident = expected.shape.is_empty()
            || !is_settled
            || is_a_list_of_whole_floats
            || (expected.is_list && (is_always_zero || differs_in_width));
        !is_an_accident
    }
}
