//! Turns a numpy slice into the `s![]` that selects the same cells.

use veclife::ndarray::SliceInfoElem;

use super::parse::{Part, Range};

const AXES: [&str; 2] = ["row", "column"];

/// What stands between the brackets of `s![]`.
pub struct RustSlice(Vec<RustPart>);

#[derive(Clone, Copy)]
enum RustPart {
    Index(isize),
    Range(Range),
    NewAxis,
}

pub struct Translation {
    pub same: RustSlice,
    /// With `..` for `:`, and the numbers left as they are.
    pub word_for_word: RustSlice,
    pub word_for_word_panics: bool,
    /// Where the two libraries differ, and what may surprise in both. Code is in backticks.
    pub notes: Vec<String>,
    pub why_empty: Option<String>,
}

/// The error says how numpy and ndarray refuse the slice.
pub fn translate(parts: &[Part], shape: (usize, usize)) -> Result<Translation, String> {
    let mut notes = Vec::new();
    let word_for_word = name_every_axis(parts, &mut notes)?;
    let mut axes = [shape.0, shape.1]
        .into_iter()
        .zip(AXES)
        .map(|(length, noun)| Axis { length: length as isize, noun });
    let mut next_axis = || axes.next().expect("two parts take an axis");
    let (mut word_for_word_panics, mut why_empty) = (false, None);
    let mut same = word_for_word.clone();
    for part in &mut same {
        match part {
            RustPart::NewAxis => {
                notes.push("`None` adds an axis of length 1. ndarray calls it `NewAxis`.".into());
            }
            RustPart::Index(index) => notes.push(next_axis().check_index(*index)?),
            RustPart::Range(range) => {
                let axis = next_axis();
                for bound in [range.start, range.stop].into_iter().flatten() {
                    if axis.is_past_an_end(bound) {
                        word_for_word_panics = true;
                        notes.push(axis.clipping_note(bound));
                    }
                }
                notes.extend(backwards_note(*range));
                let in_rust = axis.translate(*range)?;
                why_empty = why_empty.or(axis.why_empty(*range, in_rust));
                *range = in_rust;
            }
        }
    }
    notes.dedup();
    let (same, word_for_word) = (RustSlice(same), RustSlice(word_for_word));
    Ok(Translation { same, word_for_word, word_for_word_panics, notes, why_empty })
}

/// Writes out the axes that numpy lets you leave out, at the end or at a `...`.
fn name_every_axis(parts: &[Part], notes: &mut Vec<String>) -> Result<Vec<RustPart>, String> {
    let named = parts.iter().filter(|part| matches!(part, Part::Index(_) | Part::Range(_))).count();
    let Some(missing) = AXES.len().checked_sub(named) else {
        return Err(format!(
            "The array has 2 axes, and the slice names {named}. numpy raises `IndexError`, and \
             the Rust does not compile."
        ));
    };
    let ellipses = parts.iter().filter(|&&part| part == Part::Ellipsis).count();
    if ellipses > 1 {
        return Err("A slice may have only one `...`. numpy raises `IndexError`.".into());
    }
    if missing > 0 {
        notes.push(
            "numpy takes the whole of an axis that you leave out. `s![]` must name every axis, \
             and `..` is a whole one."
                .into(),
        );
    }
    let implied = (ellipses == 0).then_some(&Part::Ellipsis);
    let written_out = parts.iter().chain(implied).flat_map(|&part| match part {
        Part::Index(index) => vec![RustPart::Index(index)],
        Part::Range(range) => vec![RustPart::Range(range)],
        Part::NewAxis => vec![RustPart::NewAxis],
        Part::Ellipsis => vec![RustPart::Range(Range::default()); missing],
    });
    Ok(written_out.collect())
}

fn backwards_note(Range { start, stop, step }: Range) -> Option<String> {
    let bounded = start.is_some() || stop.is_some();
    (step? < 0 && bounded).then(|| {
        "With a negative step, numpy starts at the first bound and walks down towards the \
         second. ndarray takes the range from low to high, and then walks it from its far end. \
         So the two bounds change places, and each moves up by one."
            .into()
    })
}

struct Axis {
    length: isize,
    noun: &'static str,
}

impl Axis {
    fn check_index(&self, index: isize) -> Result<String, String> {
        let Axis { length, noun } = *self;
        if !(-length..length).contains(&index) {
            return Err(format!(
                "There are {length} {noun}s, so there is no {noun} {index}. numpy clips the \
                 bounds of a range, but not a single index: it raises `IndexError`. ndarray panics."
            ));
        }
        Ok(format!("A single number picks one {noun} and removes that axis, in both languages."))
    }

    fn is_past_an_end(&self, bound: isize) -> bool {
        bound.abs() > self.length
    }

    fn clipping_note(&self, bound: isize) -> String {
        let Axis { length, noun } = *self;
        format!(
            "There are {length} {noun}s, so `{bound}` is out of range. numpy silently clips it to \
             the edge. ndarray panics, so in Rust you clip it yourself."
        )
    }

    fn why_empty(&self, written: Range, in_rust: Range) -> Option<String> {
        let Axis { length, noun } = *self;
        let from_start = |bound: isize| if bound < 0 { bound + length } else { bound };
        if in_rust.start.map_or(0, from_start) < in_rust.stop.map_or(length, from_start) {
            return None;
        }
        let (way, first, end) = if matches!(written.step, Some(..0)) {
            ("down", length - 1, -1)
        } else {
            ("up", 0, length)
        };
        let (start, stop) =
            (written.start.map_or(first, from_start), written.stop.map_or(end, from_start));
        let mut why = format!("No {noun} is selected, and that is no error.");
        let other_stop = written.stop.filter(|_| written.stop != written.start);
        for bound in [written.start, other_stop].into_iter().flatten() {
            if (-length..0).contains(&bound) {
                let place = from_start(bound);
                why += &format!(" `{bound}` counts from the end, so it means {noun} {place}.");
            }
        }
        why += &if way == "down" && start < 0 {
            format!(" The range starts before {noun} 0 and counts down.")
        } else {
            let (start, stop) = (start.max(0), stop.max(0));
            format!(
                " The range starts at {noun} {start} and counts {way}, and it stops before {noun} \
                 {stop}."
            )
        };
        why += &format!(" None of the {length} {noun}s lies on that path.");
        if way == "down" && written.stop == Some(-1) && start >= 0 {
            why += &format!(" To go down to {noun} 0, leave the stop out.");
        }
        Some(why)
    }

    fn translate(&self, Range { start, stop, step }: Range) -> Result<Range, String> {
        let (low, high, shift) = match step {
            Some(0) => {
                return Err(
                    "A step cannot be 0. numpy raises `ValueError`, and ndarray panics.".into()
                );
            }
            // numpy includes the high end and leaves out the low one. ndarray does the opposite.
            Some(..0) => (stop, start, 1),
            _ => (start, stop, 0),
        };
        let start = low.and_then(|bound| self.moved(bound, shift, 0));
        let stop = high.and_then(|bound| self.moved(bound, shift, self.length));
        Ok(Range { start, stop, step })
    }

    /// A bound plus `shift`, clipped. It still counts from the end if it did and can, and it is
    /// left out if the change has brought it to `edge`.
    fn moved(&self, bound: isize, shift: isize, edge: isize) -> Option<isize> {
        if shift == 0 && !self.is_past_an_end(bound) {
            return Some(bound);
        }
        let from_start = if bound < 0 { bound + self.length } else { bound };
        match (from_start + shift).clamp(0, self.length) {
            place if place == edge => None,
            place if bound < 0 && (1..self.length).contains(&place) => Some(place - self.length),
            place => Some(place),
        }
    }
}

impl RustSlice {
    /// As it is written in Rust.
    pub fn source(&self) -> String {
        let number = |bound: Option<isize>| bound.map_or(String::new(), |bound| bound.to_string());
        let parts = self.0.iter().map(|part| match *part {
            RustPart::Index(index) => index.to_string(),
            RustPart::NewAxis => "NewAxis".into(),
            RustPart::Range(Range { start, stop, step }) => {
                let step = step.map_or(String::new(), |step| format!(";{step}"));
                format!("{}..{}{step}", number(start), number(stop))
            }
        });
        format!("s![{}]", parts.collect::<Vec<_>>().join(", "))
    }

    /// What that source expands to.
    pub fn elements(&self) -> Vec<SliceInfoElem> {
        let element = |part: &RustPart| match *part {
            RustPart::Index(index) => SliceInfoElem::Index(index),
            RustPart::NewAxis => SliceInfoElem::NewAxis,
            RustPart::Range(Range { start, stop, step }) => SliceInfoElem::Slice {
                start: start.unwrap_or(0),
                end: stop,
                step: step.unwrap_or(1),
            },
        };
        self.0.iter().map(element).collect()
    }
}
