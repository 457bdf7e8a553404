//! Finding the answer in output that has more in it: a prompt, debug lines, `4.0`, `np.int64(4)`.

use veclife_mistakes::Case;

/// Only this many numbers at each end of the output can be the answer.
const DEPTH: usize = 6;

/// Which of the numbers in a program's output is its answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    FromEnd(usize),
    FromStart(usize),
}

/// An output, cut around its answer.
pub struct Reading<'a> {
    pub before: &'a str,
    pub written: &'a str,
    pub after: &'a str,
    pub number: i64,
}

/// What a program printed for a case, and the right answer.
pub struct Sample<'a> {
    pub case: &'a Case,
    pub answer: i64,
    pub output: &'a str,
}

impl Place {
    pub const LAST: Place = Place::FromEnd(0);

    pub fn read(self, output: &str) -> Option<Reading<'_>> {
        let written = match self {
            Place::FromEnd(skipped) => numbers(output).nth_back(skipped),
            Place::FromStart(skipped) => numbers(output).nth(skipped),
        }?;
        let (before, rest) = output.split_at(written.0);
        let (written, after) = rest.split_at(written.1.len());
        let value: f64 = written.replace([',', '_'], "").parse().ok()?;
        let is_whole = value.fract() == 0.0 && value.abs() < 1e15;
        is_whole.then_some(Reading { before, written, after, number: value as i64 })
    }

    /// The place that is most likely to hold the answer in all of these outputs.
    pub fn of_answer(samples: &[Sample]) -> Place {
        let places = (0..DEPTH).map(Place::FromEnd).chain((0..DEPTH).map(Place::FromStart));
        let likelihood = |place: &Place| {
            let read = |sample: &Sample| place.read(sample.output).map(|reading| reading.number);
            let numbers: Vec<Option<i64>> = samples.iter().map(read).collect();
            let matches = |value: &dyn Fn(&Sample) -> i64| {
                samples.iter().zip(&numbers).filter(|&(s, &n)| n == Some(value(s))).count()
            };
            let is_echo =
                |what| matches(&|sample| echoes(sample.case)[what] as i64) == samples.len();
            let varies = numbers.iter().any(|number| *number != numbers[0]);
            let could_be = varies && !numbers.contains(&None) && !(0..ECHOES).any(is_echo);
            let right = matches(&|sample| sample.answer);
            // Debug lines may hold the right number although the answer under them is wrong.
            let ends_alone =
                *place == Place::LAST && right > 0 && samples.iter().all(ends_with_number);
            (could_be, ends_alone, right)
        };
        // Of equals, `max_by_key` takes the last.
        places.rev().max_by_key(likelihood).unwrap_or(Place::LAST)
    }
}

const ECHOES: usize = 5;

/// The numbers that a program may repeat from its input.
fn echoes(case: &Case) -> [usize; ECHOES] {
    let (h, w) = case.field.dim();
    [h, w, case.k, h * w, case.population()]
}

fn ends_with_number(sample: &Sample) -> bool {
    let last_line = sample.output.trim_end().lines().next_back();
    last_line.is_some_and(|line| line.trim().parse::<i64>().is_ok())
}

/// Each number and where it starts. The 64 in `int64` is part of a name, and is left out.
fn numbers(text: &str) -> impl DoubleEndedIterator<Item = (usize, &str)> {
    let mut found = Vec::new();
    let mut start = 0;
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let length = match first {
            // The end of a terminal's colour code, such as `32m`, is no number either.
            '\x1b' => rest.find(|c: char| c.is_ascii_alphabetic()).map_or(1, |end| end + 1),
            c if c.is_ascii_alphabetic() => {
                rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(rest.len())
            }
            c => match number_length(rest) {
                0 => c.len_utf8(),
                length => {
                    found.push((start, &rest[..length]));
                    length
                }
            },
        };
        start += length;
    }
    found.into_iter()
}

/// How much of the text's start is a number such as `-4`, `4.0`, `1,234` or `1.2e+03`.
fn number_length(text: &str) -> usize {
    let digits = |start: usize| text[start..].bytes().take_while(u8::is_ascii_digit).count();
    let mut end = usize::from(text.starts_with('-'));
    if digits(end) == 0 {
        return 0;
    }
    end += digits(end);
    while text[end..].starts_with([',', '_']) && digits(end + 1) == 3 {
        end += 4;
    }
    for mark in [".", "e+"] {
        if text[end..].starts_with(mark) && digits(end + mark.len()) > 0 {
            end += mark.len() + digits(end + mark.len());
        }
    }
    end
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exam::cases::tests;
    use crate::exam::tests::LIFE;

    #[test]
    fn a_number_is_found_however_it_is_dressed() {
        let read = |output| Place::LAST.read(output).map(|reading| reading.number);
        for output in
            ["4.0", "np.int64(4)", "array([4], dtype=uint8)", "Célls: 4.", "\x1b[32m4\x1b[0m"]
        {
            assert_eq!(read(output), Some(4), "{output}");
        }
        assert_eq!(
            [read("1,234"), read("1.234e+03"), read("-3")],
            [Some(1234), Some(1234), Some(-3)]
        );
        assert_eq!([read("4.5"), read("nan"), read("")], [None; 3]);
    }

    fn place(output: impl Fn(&Case, i64) -> String) -> Place {
        let cases: Vec<Case> = tests(LIFE, 0).into_iter().take(8).map(|(_, case)| case).collect();
        let outputs: Vec<String> =
            cases.iter().map(|case| output(case, LIFE.answer(case))).collect();
        let samples = (cases.iter().zip(&outputs)).map(|(case, output)| Sample {
            case,
            answer: LIFE.answer(case),
            output,
        });
        Place::of_answer(&samples.collect::<Vec<_>>())
    }

    #[test]
    fn the_answer_is_told_from_the_other_numbers() {
        let second_last = Place::FromEnd(1);
        assert_eq!(place(|case, n| format!("{} alive after {} steps", n + 1, case.k)), second_last);
        assert_eq!(place(|_, n| format!("{}\ntook 0.25 s", n + 1)), second_last);
        assert_eq!(place(|_, n| format!("alive: {n}, dead: {}", 9999 - n)), second_last);
        assert_eq!(place(|_, n| format!("debug: {n}\n{}\n", n % 256)), Place::LAST);
    }
}
