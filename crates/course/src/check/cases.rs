//! The inputs on which an answer is tried. They are the same in every check.

use ndarray::{ArrayD, Dimension, indices};
use veclife_common::random::Random;

use crate::exercise::{Exercise, Input};
use crate::value::{Kind, Value};

/// The inputs of one call.
pub type Case = Vec<Value>;

/// Lengths for an exercise's first, second and third axis. They all differ, so that a length
/// tells which axis it came from.
type Lengths = [usize; 3];

/// The last is big enough for a count to overflow a byte.
const BIGGER: [Lengths; 4] = [[7, 5, 3], [5, 11, 2], [8, 3, 13], [31, 23, 6]];
/// Up to this length every shape is tried, with numbers that are easy to read.
const SMALL: usize = 4;
/// More lengths for an exercise with one axis: around the sizes of likely chunks.
const LONG: [usize; 7] = [6, 9, 16, 17, 64, 67, 300];
const BEFORE_GROWTH: Lengths = [20, 16, 6];
const GROWTH: usize = 3;

/// The names of the exercise's axes, such as `h` and `w`. Those that count rows come first.
pub fn letters(exercise: &Exercise) -> Vec<&str> {
    let mut letters = Vec::new();
    let at = |axis| exercise.inputs.iter().filter_map(move |input| input.sides().nth(axis)?.letter);
    for letter in at(0).chain(at(1)) {
        if !letters.contains(&letter) {
            letters.push(letter);
        }
    }
    letters
}

pub fn cells(case: &Case) -> usize {
    case.iter().map(|value| value.array.len()).sum()
}

/// The inputs whose answers are compared, smallest first.
pub fn compared(exercise: &Exercise) -> Vec<Case> {
    let axes = letters(exercise).len();
    let mut shapes: Vec<Vec<usize>> = Vec::new();
    for index in indices(vec![SMALL; axes]) {
        let lengths: Vec<usize> = index.slice().iter().map(|index| index + 1).collect();
        let square = axes > 1 && lengths[0] > 1 && lengths.iter().all(|&side| side == lengths[0]);
        // Few cells hide a mistake easily, so each shape comes several times.
        shapes.extend(std::iter::repeat_n(lengths, if square { 0 } else { 12 / axes.pow(2) + 1 }));
    }
    shapes.extend(BIGGER.map(Vec::from));
    if axes == 1 {
        shapes.extend(LONG.map(|length| vec![length]));
    }
    let mut random = Random::new(1);
    let mut cases: Vec<Case> = shapes.iter().map(|it| draw(exercise, it, &mut random)).collect();
    cases.extend(exercise.special_cases());
    cases.extend([exercise.example().0, telling(exercise).0]);
    cases.sort_by_key(cells);
    cases
}

/// One of the compared inputs, with the length of each of its `letters`.
pub fn telling(exercise: &Exercise) -> (Case, Lengths) {
    (draw(exercise, &BIGGER[0], &mut Random::new(2)), BIGGER[0])
}

/// Two inputs that differ only in that every axis of the second is longer.
pub fn growing(exercise: &Exercise) -> [Case; 2] {
    [BEFORE_GROWTH, BEFORE_GROWTH.map(|side| side * GROWTH)]
        .map(|lengths| with_fixed_numbers(exercise, &lengths, Input::example))
}

/// The cells of a table over the first two axes of the bigger `growing` input, or of its one axis.
pub fn yardstick(exercise: &Exercise) -> usize {
    BEFORE_GROWTH.iter().take(letters(exercise).len().min(2)).map(|side| side * GROWTH).product()
}

/// Big enough to show a gain, and small enough for a loop in Python to end in a moment.
pub fn timed(exercise: &Exercise) -> Case {
    let lengths: &[usize] = match letters(exercise).len() {
        1 => &[10_000],
        2 => &[64, 80],
        _ => &[40, 30, 12],
    };
    with_fixed_numbers(exercise, lengths, |input| match input.timed {
        Some(number) => input.value(ArrayD::from_elem(Vec::new(), number)),
        None => input.example(),
    })
}

fn with_fixed_numbers(exercise: &Exercise, lengths: &[usize], number: fn(&Input) -> Value) -> Case {
    let drawn = exercise.inputs.iter().zip(draw(exercise, lengths, &mut Random::new(3)));
    drawn
        .map(|(input, value)| if value.array.ndim() == 0 { number(input) } else { value })
        .collect()
}

fn draw(exercise: &Exercise, lengths: &[usize], random: &mut Random) -> Case {
    let letters = letters(exercise);
    let length = |letter: &str| lengths[letters.iter().take_while(|&&it| it != letter).count()];
    let readable = lengths.iter().all(|&side| side <= SMALL);
    let value = |input: &Input| {
        let shape: Vec<usize> =
            input.sides().map(|side| side.letter.map_or(0, length) + side.plus).collect();
        let [low, high] = input.range;
        let high = input.at_most.as_ref().map_or(high, |letter| high.min(length(letter) as f64));
        let step = match Kind::of(&input.dtype) {
            Kind::Float if !readable => 1e-9,
            Kind::Float if high - low < 1.0 => 0.05,
            Kind::Float => 0.5,
            _ => 1.0,
        };
        input.value(ArrayD::from_shape_fn(shape.clone(), |index| {
            let at_edge = index.slice().iter().zip(&shape).any(|(&i, &n)| i == 0 || i == n - 1);
            let steps = (random.fraction() * (((high - low) / step).round() + 1.0)).floor();
            input.border.filter(|_| at_edge).unwrap_or(low + steps * step)
        }))
    };
    exercise.inputs.iter().map(value).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cases_of(name: &str) -> Vec<Case> {
        compared(crate::course::ours().find(name).unwrap())
    }

    #[test]
    fn the_inputs_start_at_one_cell_and_are_otherwise_not_square() {
        let cases = cases_of("blur");
        assert_eq!(cases[0][0].array.shape(), [1, 1]);
        for array in cases.iter().map(|case| &case[0].array) {
            assert!(array.len() == 1 || array.shape()[0] != array.shape()[1]);
        }
        assert_eq!(cases, cases_of("blur"));
    }

    #[test]
    fn a_window_may_be_one_value_or_all_of_them_but_no_more() {
        let pairs = cases_of("moving-average").into_iter();
        let pairs: Vec<_> =
            pairs.map(|it| (it[0].array.len(), it[1].array.sum() as usize)).collect();
        assert!(pairs.iter().all(|&(length, window)| (1..=length).contains(&window)));
        assert!(pairs.contains(&(4, 1)) && pairs.contains(&(4, 4)));
    }

    #[test]
    fn a_padded_field_has_a_dead_border() {
        for case in cases_of("neighbours") {
            let inside = case[0].array.slice(ndarray::s![1..-1, 1..-1]);
            assert_eq!(inside.sum(), case[0].array.sum());
        }
    }
}
