//! The inputs on which an answer is tried. For one seed they are the same in every check.

use ndarray::{ArrayD, Axis, Dimension, arr0, indices};
use veclife_common::random::Random;

use crate::check::costs::Stretch;
use crate::data::{Kind, Value};
use crate::exercise::manifest::{Input, Manifest};
use crate::protocol::Case;

/// Lengths for an exercise's first, second and third axis. They all differ, so that a length
/// tells which axis it came from.
type Lengths = [usize; 3];

/// The last is big enough for a count to overflow a byte.
const BIGGER: [Lengths; 4] = [[7, 5, 3], [5, 11, 2], [8, 3, 13], [31, 23, 6]];
pub const DISTINCT_LENGTHS: Lengths = BIGGER[0];
/// Up to this length every shape is tried, with numbers that are easy to read.
const SMALL: usize = 4;
/// More lengths for an exercise with one axis: around the sizes of likely chunks.
const LONG: [usize; 7] = [6, 9, 16, 17, 64, 67, 300];
/// A length that likely chunks fill several times, with some values left over.
const SEVERAL_CHUNKS: usize = 157;
const BEFORE_GROWTH: Lengths = [20, 16, 6];
const AFTER_GROWTH: Lengths = [60, 48, 18];
const STRETCH_FACTOR: usize = 16;

pub fn cells(case: &Case) -> usize {
    case.iter().map(Value::cells).sum()
}

#[derive(Clone, Copy)]
pub struct Cases<'a> {
    pub manifest: &'a Manifest,
    pub seed: u64,
}

impl Cases<'_> {
    /// Each use has a stream of its own, so that a new case changes no other.
    fn random(&self, stream: u64) -> Random {
        Random::new(stream.wrapping_add(self.seed.wrapping_mul(4)))
    }

    /// The inputs whose answers are compared, smallest first.
    pub fn compared(&self) -> Vec<Case> {
        let manifest = self.manifest;
        let mut random = self.random(1);
        let shapes = self.compared_shapes();
        let mut cases =
            Vec::from_iter(shapes.iter().map(|lengths| self.draw(lengths, &mut random)));
        cases.extend(self.with_equal_arrays(&mut random));
        for &length in if manifest.letters().len() == 1 { &LONG[..] } else { &[5] } {
            let case = self.draw(&[length.min(manifest.longest), 3, 2], &mut random);
            cases.push(self.high_only_at_the_end(case));
        }
        cases.extend(self.with_one_long_axis(&mut random));
        for listed in &manifest.cases {
            let pairs = manifest.inputs.iter().zip(listed);
            cases.push(pairs.map(|(input, numbers)| input.value(numbers.0.clone())).collect());
        }
        cases.extend([manifest.example_inputs(), self.with_distinct_lengths()]);
        cases.sort_by_key(cells);
        cases
    }

    fn compared_shapes(&self) -> Vec<Vec<usize>> {
        let axes = self.manifest.letters().len();
        let mut shapes = Vec::new();
        for index in indices(vec![SMALL; axes]) {
            let lengths: Vec<usize> = index.slice().iter().map(|index| index + 1).collect();
            let is_square = axes > 1 && lengths.iter().all(|&side| side == lengths[0] && side > 1);
            // Few cells hide a mistake easily, so each shape comes several times.
            let times = if is_square { 0 } else { 12 / axes.pow(2) + 1 };
            shapes.extend(std::iter::repeat_n(lengths, times));
        }
        shapes.extend(BIGGER.map(Vec::from));
        if axes == 1 {
            shapes.extend(LONG.map(|length| vec![length.min(self.manifest.longest)]));
        }
        shapes
    }

    /// For an exercise with several axes. Each long one has its turn.
    fn with_one_long_axis(&self, random: &mut Random) -> Vec<Case> {
        let (letters, long) = (self.manifest.letters(), self.manifest.long_letters());
        let axes =
            (0..letters.len()).filter(|&axis| letters.len() > 1 && long.contains(&letters[axis]));
        let case = |axis| {
            let mut lengths = BIGGER[0];
            lengths[axis] = SEVERAL_CHUNKS.min(self.manifest.longest);
            self.draw(&lengths, random)
        };
        axes.map(case).collect()
    }

    /// Inputs whose first two arrays are equal, if they can be. Chance would give few ties.
    fn with_equal_arrays(&self, random: &mut Random) -> Vec<Case> {
        let [first, second, ..] = &self.manifest.inputs[..] else { return Vec::new() };
        let form = |input: &Input| {
            let has_letter = Vec::from_iter(input.sides().map(|side| side.letter.is_some()));
            (input.dtype.clone(), input.range, input.sorted, has_letter)
        };
        if form(first) != form(second) {
            return Vec::new();
        }
        let twins = |lengths: &Lengths| {
            let mut case = self.draw(lengths, random);
            case[1] = case[0].clone();
            case
        };
        BIGGER.iter().map(twins).collect()
    }

    /// Only the last integer of each array is high, and every single integer is too. So an answer
    /// that never reads the end of its input is wrong here.
    pub fn high_only_at_the_end(&self, mut case: Case) -> Case {
        for (input, value) in self.manifest.inputs.iter().zip(&mut case) {
            let is_free = input.border.is_none() && input.at_most.is_none();
            if Kind::of(&input.dtype) == Kind::Integer && is_free {
                let [low, high] = input.range;
                let mut array = ArrayD::from_elem(&value.shape[..], low);
                if let Some(last) = array.last_mut() {
                    *last = high;
                }
                *value = input.value(array);
            }
        }
        case
    }

    /// One of the compared inputs. Its letters have the `DISTINCT_LENGTHS`.
    pub fn with_distinct_lengths(&self) -> Case {
        self.draw(&DISTINCT_LENGTHS, &mut self.random(2))
    }

    /// The length of each letter, given those of the long ones. One length may stand for them all.
    fn with_long_axes(&self, long: &[usize]) -> Vec<usize> {
        let mut long = long.iter().cycle();
        let length = |letter| *self.manifest.few.get(letter).or_else(|| long.next()).unwrap_or(&1);
        self.manifest.letters().into_iter().map(length).collect()
    }

    /// Two inputs that differ only in that every long axis of the second is three times as long.
    pub fn growing(&self) -> [Case; 2] {
        // The example's number may let a loop end early. The timed one may not fit these short axes.
        let number = |input: &Input| match input.at_most {
            Some(_) => input.example(),
            None => timed_number(input),
        };
        [BEFORE_GROWTH, AFTER_GROWTH]
            .map(|long| self.with_numbers(&self.with_long_axes(&long), &number))
    }

    /// The cells of a table over the first two axes of the bigger `growing` input, or of its one axis.
    pub fn cells_after_growth(&self) -> usize {
        self.with_long_axes(&AFTER_GROWTH).iter().take(2).product()
    }

    /// An input of about this many cells, with the numbers that the exercise wants to be timed.
    pub fn of_size(&self, cells: usize) -> Case {
        let manifest = self.manifest;
        let long = match manifest.long_letters().len() {
            // The work for one cell may include a few coordinates.
            1 => vec![cells / (manifest.few.values().product::<usize>() / 3).max(1)],
            _ => vec![(cells * 4 / 5).isqrt(), (cells * 5 / 4).isqrt()],
        };
        self.timed(&Vec::from_iter(long.iter().map(|&length| length.min(manifest.longest))))
    }

    fn timed(&self, long: &[usize]) -> Case {
        self.with_numbers(&self.with_long_axes(long), &timed_number)
    }

    /// A picture so large and bright that a count passes 16 bits, and a sum the 24 of a short float.
    pub fn large_bright_picture(&self) -> Option<Case> {
        let inputs = &self.manifest.inputs;
        let is_picture = |input: &Input| input.sides().count() == 2 && input.range[1] == 255.0;
        let mut case = inputs.iter().any(is_picture).then(|| self.of_size(70_000))?;
        for (_, value) in inputs.iter().zip(&mut case).filter(|(input, _)| is_picture(input)) {
            *value = value.with(value.array().mapv(|pixel| 255.0 - pixel % 4.0).view());
        }
        Some(case)
    }

    /// Pairs of inputs that differ only in one long size.
    /// They stay small, so that the cache treats both alike and a wasteful answer still ends soon.
    pub fn stretches(&self) -> Vec<(Stretch, [Case; 2])> {
        self.stretches_with(0)
    }

    /// Every long axis gets this many `more` values.
    pub fn stretches_with(&self, more: usize) -> Vec<(Stretch, [Case; 2])> {
        let manifest = self.manifest;
        let letters = manifest.long_letters();
        let (short, long) = if letters.len() == 1 { (128, 8192) } else { (32, 128) };
        let others = short.min(manifest.longest.div_ceil(4));
        let short = if letters.len() == 1 { others } else { short };
        let stretch = |name: &str, sizes, input_growth| Stretch {
            name: name.into(),
            sizes,
            input_growth,
            most_bytes: None,
        };

        let mut stretches = Vec::new();
        if let Some(sizes) = manifest.together {
            let cases = sizes.map(|size| self.timed(&[size + more]));
            let growth = cells(&cases[1]) as f64 / cells(&cases[0]) as f64;
            let most_bytes = manifest.megabytes.map(|megabytes| megabytes * 1e6);
            stretches.push((
                Stretch { most_bytes, ..stretch(&letters.join(" = "), sizes, growth) },
                cases,
            ));
        }
        for (axis, letter) in letters.iter().enumerate() {
            let sizes = [short, STRETCH_FACTOR * short];
            let cases = sizes.map(|size| {
                let mut lengths = vec![others + more; letters.len()];
                lengths[axis] = size + more;
                self.timed(&lengths)
            });
            stretches.push((stretch(letter, sizes, STRETCH_FACTOR as f64), cases));
        }
        for (position, input) in manifest.inputs.iter().enumerate() {
            let Some(sizes) = input.long else { continue };
            let cases = sizes.map(|size| {
                let mut case = self.timed(&[long + more]);
                case[position] = input.value(arr0(size as f64).into_dyn());
                case
            });
            stretches.push((stretch(&input.name, sizes, 1.0), cases));
        }
        for (letter, &sizes) in &manifest.grows {
            let cases = sizes.map(|size| {
                let mut grown = manifest.clone();
                grown.few.insert(letter.clone(), size);
                // With shorter rows, the fixed cost of each turn would hide a growing copy.
                Cases { manifest: &grown, ..*self }.timed(&[4 * others + more])
            });
            stretches.push((stretch(letter, sizes, sizes[1] as f64 / sizes[0] as f64), cases));
        }
        stretches
    }

    /// Random arrays, and the given `number` for each input that is not an array.
    fn with_numbers(&self, lengths: &[usize], number: &dyn Fn(&Input) -> Value) -> Case {
        let drawn = self.manifest.inputs.iter().zip(self.draw(lengths, &mut self.random(3)));
        drawn
            .map(|(input, value)| if value.shape.is_empty() { number(input) } else { value })
            .collect()
    }

    fn draw(&self, lengths: &[usize], random: &mut Random) -> Case {
        let letters = self.manifest.letters();
        let length = |letter: &str| {
            let found = letters.iter().zip(lengths).find(|(known, _)| **known == letter);
            found.map_or(0, |(_, &length)| length)
        };
        let is_readable = lengths.iter().all(|&side| side <= SMALL);
        let value = |input: &Input| draw_input(input, &length, is_readable, random);
        self.manifest.inputs.iter().map(value).collect()
    }
}

fn timed_number(input: &Input) -> Value {
    input.timed.map_or_else(|| input.example(), |number| input.value(arr0(number).into_dyn()))
}

fn draw_input(
    input: &Input,
    length: &dyn Fn(&str) -> usize,
    is_readable: bool,
    random: &mut Random,
) -> Value {
    let shape = Vec::from_iter(input.sides().map(|side| side.letter.map_or(0, length) + side.plus));
    let [low, high] = input.range;
    let high = input.at_most.as_ref().map_or(high, |letter| high.min(length(letter) as f64));
    let step = match Kind::of(&input.dtype) {
        Kind::Bool | Kind::Integer => 1.0,
        _ if !is_readable => 1e-9,
        _ => input.step.unwrap_or(if high - low < 1.0 { 0.05 } else { 0.5 }),
    };
    let choices = ((high - low) / step).round() + 1.0;
    let number = || low + (random.fraction() * choices).floor() * step;
    let mut array = ArrayD::from_shape_simple_fn(shape.clone(), number);
    if input.sorted {
        array.as_slice_mut().expect("it is new").sort_by(f64::total_cmp);
    }
    if let Some(share) = input.missing {
        array.mapv_inplace(|number| if random.fraction() < share { f64::NAN } else { number });
    }
    if let Some(border) = input.border {
        for (axis, &length) in shape.iter().enumerate() {
            array.index_axis_mut(Axis(axis), 0).fill(border);
            array.index_axis_mut(Axis(axis), length - 1).fill(border);
        }
    }
    input.value(array)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cases_of(name: &str) -> Vec<Case> {
        let course = crate::course::ours();
        Cases { manifest: &course.find(name).unwrap().in_folder().unwrap().manifest, seed: 0 }
            .compared()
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
        let pairs: Vec<_> =
            pairs.map(|case| (case[0].cells(), case[1].array().sum() as usize)).collect();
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
