//! Small arrays of numbers, drawn side by side.

use std::ops::Range;

use veclife_common::page::Block;

use crate::exercise::Exercise;
use crate::value::{Kind, Number, Value, tuple};

const WIDTH: usize = 77;
const GAP: usize = 4;
const MOST_ROWS: usize = 6;
const MOST_COLUMNS: usize = 9;

/// A title, and the lines under it.
pub type Panel = Vec<String>;

/// A whole number in full, or a float with at most three decimals.
fn short(number: Number, kind: Kind) -> String {
    written(number, kind, short_float)
}

/// A number with enough digits to show any difference that counts, and no rounding noise.
pub fn exact(number: Number, kind: Kind) -> String {
    written(number, kind, |part| float(format!("{part:.7e}").parse().unwrap_or(part)))
}

/// Two numbers that differ, with all their digits if they need them.
pub fn apart(pair: [(Number, Kind); 2]) -> [String; 2] {
    let texts = pair.map(|(number, kind)| exact(number, kind));
    if texts[0] == texts[1] {
        pair.map(|(number, kind)| written(number, kind, float))
    } else {
        texts
    }
}

fn written(number: Number, kind: Kind, part: fn(f64) -> String) -> String {
    match number {
        Number::Whole(bit) if kind == Kind::Bool => (bit != 0).to_string(),
        Number::Whole(number) => number.to_string(),
        Number::Real(number) => part(number),
        Number::Complex(a, b) => {
            format!("{}{}{}j", part(a), if b < 0.0 { '-' } else { '+' }, part(b.abs()))
        }
    }
}

fn short_float(number: f64) -> String {
    if number.fract() == 0.0 && number.abs() < 1e9 || !number.is_finite() {
        float(number)
    } else if (1e-3..1e12).contains(&number.abs()) {
        format!("{number:.3}").trim_end_matches('0').trim_end_matches('.').into()
    } else {
        format!("{number:.1e}")
    }
}

fn float(number: f64) -> String {
    let is_plain = number == 0.0 || (1e-5..1e16).contains(&number.abs());
    // Adding 0 turns -0 into 0.
    if is_plain { (number + 0.0).to_string() } else { format!("{number:e}") }
}

/// The part of an axis that is drawn: all of it, or a stretch around `focus`.
fn stretch(length: usize, most: usize, focus: usize) -> Range<usize> {
    let start = focus.saturating_sub(most / 2).min(length.saturating_sub(most));
    start..length.min(start + most)
}

/// The array that a panel is compared with.
#[derive(Clone, Copy)]
pub enum Beside<'a> {
    /// A star marks each value that differs from this.
    Expected(&'a Value),
    Answer(&'a Value),
}

/// Of a big array, only the part around the index `focus` is drawn.
pub fn panel(name: &str, value: &Value, focus: &[usize], beside: Option<Beside>) -> Panel {
    let shape = &value.shape[..];
    let (outer, h, w) = match *shape {
        [] => return vec![name.into(), exact(value.at(&[]), value.kind())],
        _ if value.cells() == 0 => {
            return vec![format!("{name} {}", tuple(shape)), "(empty)".into()];
        }
        [w] => (&[][..], 1, w),
        [ref outer @ .., h, w] => (outer, h, w),
    };
    let focus = if focus.len() == shape.len() { focus.into() } else { vec![0; shape.len()] };
    let outer = Vec::from_iter(focus.iter().zip(outer).map(|(&at, side)| at.min(side - 1)));
    let [column, row] = [0, 1].map(|from_end| *focus.iter().rev().nth(from_end).unwrap_or(&0));
    let is_complex = matches!(value.kind(), Kind::Complex | Kind::ShortComplex);
    let most_columns = if is_complex { MOST_COLUMNS / 2 } else { MOST_COLUMNS };
    let (rows, columns) = (stretch(h, MOST_ROWS, row), stretch(w, most_columns, column));
    let plane = 2 - shape.len().min(2)..;
    let index = |r, c| [&outer[..], &[r, c][plane.clone()]].concat();
    let is_answer = matches!(beside, Some(Beside::Expected(_)));
    let other = beside.map(|(Beside::Expected(other) | Beside::Answer(other))| other);
    let other = other.filter(|other| other.shape == shape);
    // The other array's number, if it is not the same.
    let differing = |r, c| {
        let (index, other) = (&index(r, c)[..], other?);
        let (theirs, ours) = (other.at(index), value.at(index));
        let is_near =
            if is_answer { other.accepts(theirs, ours) } else { value.accepts(ours, theirs) };
        (!is_near).then_some(theirs)
    };
    let text = |r, c| {
        let (number, kind) = (value.at(&index(r, c)), value.kind());
        let looks_equal = differing(r, c).is_some_and(|it| short(it, kind) == short(number, kind));
        if looks_equal { exact(number, kind) } else { short(number, kind) }
    };
    let differs = |r, c| is_answer && differing(r, c).is_some();
    let cells = rows.clone().flat_map(|r| columns.clone().map(move |c| (r, c)));
    let width = cells.map(|(r, c)| text(r, c).len()).max().unwrap_or(0);
    let cell = |r, c| format!("{:>width$}{}", text(r, c), if differs(r, c) { "* " } else { "  " });

    let mut lines = vec![format!("{name} {}", tuple(shape))];
    if (rows.len(), columns.len()) != (h, w) || !outer.is_empty() {
        let ranges = [&rows, &columns].map(|range| format!("{}:{}", range.start, range.end));
        let outer: String = outer.iter().map(|at| format!("{at}, ")).collect();
        lines[0] += &format!(", only [{outer}{}]", ranges[plane.clone()].join(", "));
    }
    let line = |r| columns.clone().map(|c| cell(r, c)).collect::<String>().trim_end().to_owned();
    lines.extend(rows.map(line));
    lines
}

pub fn inputs(exercise: &Exercise, values: &[Value], focus: &[usize]) -> Vec<Panel> {
    let pairs = exercise.inputs.iter().zip(values);
    pairs.map(|(input, value)| panel(&input.name, value, focus, None)).collect()
}

/// What to call the part of an answer that has this label.
pub fn answer_name(whose: &str, label: &str) -> String {
    if label.is_empty() { whose.into() } else { format!("{whose}: {label}") }
}

/// As many panels in a row as fit.
pub fn beside(panels: &[Panel]) -> Block {
    let mut lines: Vec<String> = Vec::new();
    let (mut top, mut left) = (0, 0);
    for panel in panels {
        let width = panel.iter().map(String::len).max().unwrap_or(0);
        if left > 0 && left + width > WIDTH {
            (top, left) = (lines.len() + 1, 0);
        }
        lines.resize(lines.len().max(top + panel.len()), String::new());
        for (line, part) in lines[top..].iter_mut().zip(panel) {
            *line = format!("{line:left$}{part}");
        }
        left += width + GAP;
    }
    Block::Code(lines)
}
