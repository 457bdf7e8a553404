//! The inputs on which an answer is tried. They are the same in every check.

use ndarray::{ArrayD, Axis, Dimension, indices};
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
    for letter in (0..3).flat_map(at) {
        if !letters.contains(&letter) {
            letters.push(letter);
        }
    }
    letters
}

pub fn cells(case: &Case) -> usize {
    case.iter().map(|value| value.cells()).sum()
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
        shapes.extend(LONG.map(|length| vec![length.min(exercise.longest)]));
    }
    let mut random = Random::new(1);
    let mut cases: Vec<Case> = shapes.iter().map(|it| draw(exercise, it, &mut random)).collect();
    cases.extend(twins(exercise, &mut random));
    let lengths = if axes == 1 { &LONG[..] } else { &[5] };
    let drawn =
        |&length: &usize| draw(exercise, &[length.min(exercise.longest), 3, 2], &mut random);
    cases.extend(lengths.iter().map(drawn).map(|case| lonely(exercise, case)));
    cases.extend(exercise.special_cases());
    cases.extend([exercise.example().0, telling(exercise).0]);
    cases.sort_by_key(cells);
    cases
}

/// Inputs whose first two arrays are equal, if they can be. Chance would give few ties.
fn twins(exercise: &Exercise, random: &mut Random) -> Vec<Case> {
    let [a, b, ..] = &exercise.inputs[..] else { return Vec::new() };
    let form = |input: &Input| input.sides().map(|it| it.letter.is_some()).collect::<Vec<_>>();
    let kind = |input: &Input| (input.dtype.clone(), input.range, input.sorted, form(input));
    if kind(a) != kind(b) {
        return Vec::new();
    }
    let twin = |lengths: &Lengths| {
        let mut case = draw(exercise, lengths, random);
        case[1] = case[0].clone();
        case
    };
    BIGGER.iter().map(twin).collect()
}

/// Only the last integer of each array is high, and every single integer is too. So an answer
/// that never reads the end of its input is wrong here.
pub fn lonely(exercise: &Exercise, mut case: Case) -> Case {
    let is_free = |it: &Input| it.border.is_none() && it.at_most.is_none();
    for (input, value) in exercise.inputs.iter().zip(&mut case) {
        if Kind::of(&input.dtype) == Kind::Integer && is_free(input) {
            let mut array = ArrayD::from_elem(&value.shape[..], input.range[0]);
            array.last_mut().into_iter().for_each(|last| *last = input.range[1]);
            *value = input.value(array);
        }
    }
    case
}

/// One of the compared inputs, with the length of each of its `letters`.
pub fn telling(exercise: &Exercise) -> (Case, Lengths) {
    (draw(exercise, &BIGGER[0], &mut Random::new(2)), BIGGER[0])
}

/// The length of each letter, given those of the long ones. One length may stand for them all.
fn with_long_axes(exercise: &Exercise, long: &[usize]) -> Vec<usize> {
    let mut long = long.iter().cycle();
    let length = |letter| *exercise.few.get(letter).or_else(|| long.next()).unwrap_or(&1);
    letters(exercise).into_iter().map(length).collect()
}

pub fn long_letters(exercise: &Exercise) -> Vec<&str> {
    letters(exercise).into_iter().filter(|&letter| !exercise.few.contains_key(letter)).collect()
}

/// Two inputs that differ only in that every long axis of the second is longer.
pub fn growing(exercise: &Exercise) -> [Case; 2] {
    // The example's number may let a loop end early. The timed one may not fit these short axes.
    let number = |it: &Input| if it.at_most.is_some() { it.example() } else { timed_number(it) };
    [BEFORE_GROWTH, BEFORE_GROWTH.map(|side| side * GROWTH)]
        .map(|long| with_fixed_numbers(exercise, &with_long_axes(exercise, &long), &number))
}

/// The cells of a table over the first two axes of the bigger `growing` input, or of its one axis.
pub fn yardstick(exercise: &Exercise) -> usize {
    with_long_axes(exercise, &BEFORE_GROWTH.map(|side| side * GROWTH)).iter().take(2).product()
}

/// An input of about this many cells, with the numbers that the exercise wants to be timed.
pub fn of_size(exercise: &Exercise, cells: usize) -> Case {
    let long = match long_letters(exercise).len() {
        // The work for one cell may include a few coordinates.
        1 => vec![cells / (exercise.few.values().product::<usize>() / 3).max(1)],
        _ => vec![(cells * 4 / 5).isqrt(), (cells * 5 / 4).isqrt()],
    };
    let long = Vec::from_iter(long.iter().map(|&length| length.min(exercise.longest)));
    with_fixed_numbers(exercise, &with_long_axes(exercise, &long), &timed_number)
}

/// A picture so large and bright that a count passes 16 bits, and a sum the 24 of a short float.
pub fn bright(exercise: &Exercise) -> Option<Case> {
    let is_picture = |input: &Input| input.sides().count() == 2 && input.range[1] == 255.0;
    let mut case = exercise.inputs.iter().any(is_picture).then(|| of_size(exercise, 70_000))?;
    for (_, value) in exercise.inputs.iter().zip(&mut case).filter(|(it, _)| is_picture(it)) {
        *value = value.with(value.array().mapv(|pixel| 255.0 - pixel % 4.0).view());
    }
    Some(case)
}

fn timed_number(input: &Input) -> Value {
    input.timed.map_or_else(|| input.example(), |it| input.value(ArrayD::from_elem(Vec::new(), it)))
}

/// Two inputs that differ only in one long size.
pub struct Stretch {
    pub name: String,
    pub sizes: [usize; 2],
    pub cases: [Case; 2],
    /// How much any answer's cost may grow: as much as the input does.
    pub input_growth: f64,
    /// The memory that is allowed for the second input.
    pub most_bytes: Option<f64>,
}

/// They stay small, so that the cache treats both alike and a wasteful answer still ends soon.
pub fn stretches(exercise: &Exercise) -> Vec<Stretch> {
    const FACTOR: usize = 16;
    let letters = long_letters(exercise);
    let (short, long) = if letters.len() == 1 { (128, 8192) } else { (32, 128) };
    let others = short.min(exercise.longest.div_ceil(4));
    let short = if letters.len() == 1 { others } else { short };
    let along_axes = letters.iter().enumerate().map(|(axis, &name)| {
        let sizes = [short, FACTOR * short];
        let cases = sizes.map(|size| {
            let mut lengths = vec![others; letters.len()];
            lengths[axis] = size;
            with_fixed_numbers(exercise, &with_long_axes(exercise, &lengths), &timed_number)
        });
        Stretch { name: name.into(), sizes, cases, input_growth: FACTOR as f64, most_bytes: None }
    });
    let along_numbers = exercise.inputs.iter().filter_map(|grown| {
        let sizes = grown.long?;
        let cases = sizes.map(|size| {
            let number = |input: &Input| match input.name == grown.name {
                true => input.value(ArrayD::from_elem(Vec::new(), size as f64)),
                false => timed_number(input),
            };
            with_fixed_numbers(exercise, &with_long_axes(exercise, &[long]), &number)
        });
        Some(Stretch {
            name: grown.name.clone(),
            sizes,
            cases,
            input_growth: 1.0,
            most_bytes: None,
        })
    });
    let together = exercise.together.map(|sizes| {
        let case =
            |size| with_fixed_numbers(exercise, &with_long_axes(exercise, &[size]), &timed_number);
        let cases = sizes.map(case);
        let input_growth = cells(&cases[1]) as f64 / cells(&cases[0]) as f64;
        let most_bytes = exercise.megabytes.map(|megabytes| megabytes * 1e6);
        Stretch { name: letters.join(" = "), sizes, cases, input_growth, most_bytes }
    });
    let along_few = exercise.grows.iter().map(|(name, &sizes)| {
        let cases = sizes.map(|size| {
            let mut grown = exercise.clone();
            grown.few.insert(name.clone(), size);
            // With shorter rows, the fixed cost of each turn would hide a growing copy.
            with_fixed_numbers(exercise, &with_long_axes(&grown, &[4 * others]), &timed_number)
        });
        let input_growth = sizes[1] as f64 / sizes[0] as f64;
        Stretch { name: name.clone(), sizes, cases, input_growth, most_bytes: None }
    });
    together.into_iter().chain(along_axes).chain(along_numbers).chain(along_few).collect()
}

fn with_fixed_numbers(
    exercise: &Exercise,
    lengths: &[usize],
    number: &dyn Fn(&Input) -> Value,
) -> Case {
    let drawn = exercise.inputs.iter().zip(draw(exercise, lengths, &mut Random::new(3)));
    drawn.map(|(input, value)| if value.shape.is_empty() { number(input) } else { value }).collect()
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
            Kind::Bool | Kind::Integer => 1.0,
            _ if !readable => 1e-9,
            _ => input.step.unwrap_or(if high - low < 1.0 { 0.05 } else { 0.5 }),
        };
        let choices = ((high - low) / step).round() + 1.0;
        let number = || low + (random.fraction() * choices).floor() * step;
        let mut array = ArrayD::from_shape_simple_fn(shape.clone(), number);
        if input.sorted {
            array.as_slice_mut().expect("it is new").sort_by(f64::total_cmp);
        }
        if let Some(border) = input.border {
            for (axis, &length) in shape.iter().enumerate() {
                array.index_axis_mut(Axis(axis), 0).fill(border);
                array.index_axis_mut(Axis(axis), length - 1).fill(border);
            }
        }
        input.value(array)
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
        assert_eq!(cases[0][0].shape, [1, 1]);
        for array in cases.iter().map(|case| case[0].array()) {
            assert!(array.len() == 1 || array.shape()[0] != array.shape()[1]);
        }
        assert_eq!(cases, cases_of("blur"));
    }

    #[test]
    fn a_window_may_be_one_value_or_all_of_them_but_no_more() {
        let pairs = cases_of("moving-average").into_iter();
        let pairs: Vec<_> = pairs.map(|it| (it[0].cells(), it[1].array().sum() as usize)).collect();
        assert!(pairs.iter().all(|&(length, window)| (1..=length).contains(&window)));
        assert!(pairs.contains(&(4, 1)) && pairs.contains(&(4, 4)));
    }

    #[test]
    fn a_padded_field_has_a_dead_border() {
        for case in cases_of("neighbours") {
            let padded = case[0].array();
            assert_eq!(padded.slice(ndarray::s![1..-1, 1..-1]).sum(), padded.sum());
        }
    }
}
