//! Small arrays of numbers, drawn side by side.

use std::ops::Range;

use veclife_common::page::Block;

use crate::exercise::Exercise;
use crate::value::{Kind, Value, tuple};

const WIDTH: usize = 77;
const GAP: usize = 4;
const MOST_ROWS: usize = 6;
const MOST_COLUMNS: usize = 9;

/// A title, and the lines under it.
pub type Panel = Vec<String>;

/// A whole number in full, or a float in at most about eight characters.
fn short(number: f64, kind: Kind) -> String {
    if kind != Kind::Float || number.fract() == 0.0 && number.abs() < 1e9 || !number.is_finite() {
        exact(number, kind)
    } else if (1e-3..1e6).contains(&number.abs()) {
        format!("{number:.3}").trim_end_matches('0').trim_end_matches('.').into()
    } else {
        format!("{number:.1e}")
    }
}

/// A number with enough digits to show any difference that counts, and no rounding noise.
pub fn exact(number: f64, kind: Kind) -> String {
    let rounded = format!("{number:.7e}").parse().ok().filter(|_| kind != Kind::Integer);
    let number: f64 = rounded.unwrap_or(number);
    match kind {
        Kind::Bool => (number != 0.0).to_string(),
        // Adding 0 turns -0 into 0.
        _ if number == 0.0 || (1e-5..1e16).contains(&number.abs()) => (number + 0.0).to_string(),
        _ => format!("{number:e}"),
    }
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
    let shape = value.array.shape();
    let (h, w) = match *shape {
        [] => return vec![name.into(), exact(value.array.sum(), value.kind())],
        [w] if w > 0 => (1, w),
        [h, w] if h * w > 0 => (h, w),
        _ => {
            let why = if value.array.is_empty() { "(empty)" } else { "(too many axes to draw)" };
            return vec![format!("{name} {}", tuple(shape)), why.into()];
        }
    };
    let (row, column) = match *focus {
        [row, column] if shape.len() == 2 => (row, column),
        [column] if shape.len() == 1 => (0, column),
        _ => (0, 0),
    };
    let (rows, columns) = (stretch(h, MOST_ROWS, row), stretch(w, MOST_COLUMNS, column));
    let index = |r, c| [r, c][2 - shape.len()..].to_vec();
    let other = beside.map(|(Beside::Expected(other) | Beside::Answer(other))| other);
    let other = other.filter(|other| other.array.shape() == shape);
    // The other array's number, if it is not the same.
    let differing = |r, c| {
        let (index, other) = (&index(r, c)[..], other?);
        Some(other.array[index]).filter(|&it| !other.accepts(it, value.array[index]))
    };
    let text = |r, c| {
        let (number, kind) = (value.array[&index(r, c)[..]], value.kind());
        let looks_equal = differing(r, c).is_some_and(|it| short(it, kind) == short(number, kind));
        if looks_equal { exact(number, kind) } else { short(number, kind) }
    };
    let differs = |r, c| matches!(beside, Some(Beside::Expected(_))) && differing(r, c).is_some();
    let cells = rows.clone().flat_map(|r| columns.clone().map(move |c| (r, c)));
    let width = cells.map(|(r, c)| text(r, c).len()).max().unwrap_or(0);
    let cell = |r, c| format!("{:>width$}{}", text(r, c), if differs(r, c) { "* " } else { "  " });

    let mut lines = vec![format!("{name} {}", tuple(shape))];
    if (rows.len(), columns.len()) != (h, w) {
        let ranges = [&rows, &columns].map(|range| format!("{}:{}", range.start, range.end));
        lines[0] += &format!(", only [{}]", ranges[2 - shape.len()..].join(", "));
    }
    let line = |r| columns.clone().map(|c| cell(r, c)).collect::<String>().trim_end().to_owned();
    lines.extend(rows.map(line));
    lines
}

pub fn inputs(exercise: &Exercise, values: &[Value], focus: &[usize]) -> Vec<Panel> {
    let pairs = exercise.inputs.iter().zip(values);
    pairs.map(|(input, value)| panel(&input.name, value, focus, None)).collect()
}

/// What to call an answer, given that some exercises leave it in an input.
pub fn answer_name(exercise: &Exercise, whose: &str) -> String {
    match exercise.changed_input() {
        Some(position) => format!("{whose}: {} afterwards", exercise.inputs[position].name),
        None => whose.into(),
    }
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
