//! Small arrays and other values, drawn side by side.

use std::ops::Range;

use veclife_common::page::{Entry, Table};
use veclife_common::wording::printable;

use super::numbers::{apart, exact, short};
use super::shorten;
use crate::check::pairs::Place;
use crate::data::{Data, Named, Value, tuple};

const MOST_ROWS: usize = 6;
const MOST_COLUMNS: usize = 9;
const MOST_ENTRIES: usize = 8;
const MOST_LETTERS: usize = 60;

/// A table of lines that start at its left edge.
fn lines(title: String, texts: Vec<String>) -> Table {
    let width = texts.iter().map(|text| text.chars().count()).max().unwrap_or(0);
    let row = |text: String| vec![Entry { text: format!("{text:width$}"), is_marked: false }];
    Table { title, rows: texts.into_iter().map(row).collect() }
}

/// How an array differs from the other answer, which has its shape.
#[derive(Clone, Copy)]
pub struct Differences<'a> {
    pub other: &'a Value,
    /// They rise, and are counted row by row.
    pub positions: &'a [usize],
    /// Whether a star marks each of them.
    pub is_marked: bool,
}

/// The part of an axis that is drawn: all of it, or a stretch around `focus`.
fn stretch(length: usize, most: usize, focus: usize) -> Range<usize> {
    let start = focus.saturating_sub(most / 2).min(length.saturating_sub(most));
    start..length.min(start + most)
}

/// Of a big array, only the part around the index `focus` is drawn.
pub fn array_panel(
    name: &str,
    value: &Value,
    focus: &[usize],
    differences: Option<Differences>,
) -> Table {
    let (shape, kind) = (&value.shape[..], value.kind());
    let mut title = format!("{} {}", printable(name), tuple(shape));
    let (outer, h, w) = match *shape {
        [] => return lines(printable(name), vec![exact(value.number(0), kind)]),
        _ if value.cells() == 0 => return lines(title, vec!["(empty)".into()]),
        [w] => (&[][..], 1, w),
        [ref outer @ .., h, w] => (outer, h, w),
    };
    let focus = if focus.len() == shape.len() { focus.into() } else { vec![0; shape.len()] };
    let outer = Vec::from_iter(focus.iter().zip(outer).map(|(&at, side)| at.min(side - 1)));
    let [column, row] = [0, 1].map(|from_end| *focus.iter().rev().nth(from_end).unwrap_or(&0));
    let most_columns = if kind.is_complex() { MOST_COLUMNS / 2 } else { MOST_COLUMNS };
    let (rows, columns) = (stretch(h, MOST_ROWS, row), stretch(w, most_columns, column));
    let plane = 2 - shape.len().min(2)..;

    let cell = |r, c| {
        let position = value.position(&[&outer[..], &[r, c][plane.clone()]].concat());
        let text = short(value.number(position), kind);
        match differences
            .filter(|differences| differences.positions.binary_search(&position).is_ok())
        {
            Some(Differences { other, is_marked, .. })
                if short(other.number(position), kind) == text =>
            {
                let [text, _] = apart([value, other].map(|array| (array.number(position), kind)));
                Entry { text, is_marked }
            }
            found => {
                Entry { text, is_marked: found.is_some_and(|differences| differences.is_marked) }
            }
        }
    };
    let table =
        Vec::from_iter(rows.clone().map(|r| Vec::from_iter(columns.clone().map(|c| cell(r, c)))));
    if (rows.len(), columns.len()) != (h, w) || !outer.is_empty() {
        let ranges = [&rows, &columns].map(|range| format!("{}:{}", range.start, range.end));
        let outer: String = outer.iter().map(|at| format!("{at}, ")).collect();
        title += &format!(", only [{outer}{}]", ranges[plane.clone()].join(", "));
    }
    Table { title, rows: table }
}

/// Any value. What is not an array gets a line for each of its first entries.
pub fn panel(name: &str, data: &Data, focus: &[usize]) -> Table {
    let entries: Vec<(String, &Data)> = match data {
        Data::Array(value) => return array_panel(name, value, focus, None),
        Data::Contained { inside, .. } => return panel(name, inside, focus),
        Data::Text(_) | Data::Opaque(_) => return lines(printable(name), vec![one_line(data)]),
        Data::List(items) if items.iter().all(|item| matches!(item, Data::Text(_))) => {
            return lines(format!("{} ({},)", printable(name), items.len()), vec![one_line(data)]);
        }
        Data::Tuple(items) | Data::List(items) => {
            items.iter().enumerate().map(|(index, item)| (format!("[{index}]"), item)).collect()
        }
        Data::Record { entries, .. } => {
            entries.iter().map(|Named { name, data }| (name.clone(), data)).collect()
        }
        Data::Series { labels, values, .. } => {
            vec![(".index".into(), labels), (".values".into(), values)]
        }
    };
    let mut texts = Vec::new();
    for (name, data) in entries.iter().take(MOST_ENTRIES) {
        // A set's members are all in their names.
        let value = if name.starts_with('{') { String::new() } else { one_line(data) };
        texts.push(format!("{} {value}", cut(&printable(name))).trim_end().into());
    }
    if entries.len() > MOST_ENTRIES {
        texts.push(format!("and {} more", entries.len() - MOST_ENTRIES));
    }
    lines(format!("{}, {}", printable(name), data.description()), texts)
}

/// The start of a value, much as Python prints it.
pub fn one_line(data: &Data) -> String {
    let listed = |items: &mut dyn Iterator<Item = String>| {
        Vec::from_iter(items.take(MOST_LETTERS / 2)).join(", ")
    };
    cut(&match data {
        Data::Array(value) if value.shape.is_empty() => short(value.number(0), value.kind()),
        Data::Array(value) => {
            format!("[{}]", listed(&mut value.rows().map(|row| one_line(&row.into()))))
        }
        Data::List(items) => format!("[{}]", listed(&mut items.iter().map(one_line))),
        Data::Tuple(parts) => format!("({})", listed(&mut parts.iter().map(one_line))),
        Data::Record { entries, .. } => {
            let entry =
                |Named { name, data }: &Named| format!("{} {}", printable(name), one_line(data));
            format!("{{{}}}", listed(&mut entries.iter().map(entry)))
        }
        Data::Series { values: inside, .. } | Data::Contained { inside, .. } => one_line(inside),
        Data::Text(text) | Data::Opaque(text) => printable(text),
    })
}

fn cut(text: &str) -> String {
    shorten(text, MOST_LETTERS)
}

pub fn inputs(inputs: &[Named], focus: &[usize]) -> Vec<Table> {
    inputs.iter().map(|Named { name, data }| panel(name, data, focus)).collect()
}

/// What to call one part of somebody's answer.
pub fn answer_name(whose: &str, place: &Place) -> String {
    if place.is_the_result() { whose.into() } else { format!("{whose}: {place}") }
}
