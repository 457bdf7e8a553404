//! Lines an answer up with the loop's, part by part, until only pairs of arrays are left.

use std::collections::{HashMap, HashSet};
use std::fmt;

use crate::data::{Data, Named, Value};

/// Where a value is in an answer.
#[derive(Clone, Debug, Default, Eq, Hash, PartialEq)]
pub struct Place {
    /// The input that holds it afterwards. `None` stands for the result.
    pub input: Option<String>,
    /// Such as `[1]['total']`.
    pub path: String,
}

impl Place {
    fn below(&self, step: &str) -> Place {
        Place { input: self.input.clone(), path: format!("{}{step}", self.path) }
    }

    pub fn is_the_result(&self) -> bool {
        *self == Place::default()
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match (&self.input, self.path.as_str()) {
            (None, "") => write!(formatter, "the result"),
            (None, path) => write!(formatter, "result{path}"),
            (Some(input), path) => write!(formatter, "{input}{path} afterwards"),
        }
    }
}

/// The result, or an input that is changed in place.
#[derive(Clone, PartialEq)]
pub struct Part {
    pub place: Place,
    pub data: Data,
}

pub struct Pair {
    pub place: Place,
    pub expected: Value,
    pub answer: Value,
}

/// Two things that differ in more than their numbers.
pub struct Unlike {
    pub place: Place,
    pub expected: Data,
    pub answer: Data,
    pub how: Unlikeness,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Unlikeness {
    /// Such as a dict in place of a list.
    Form,
    /// Two single values, of which at least one is not a number.
    Value,
    Length {
        yours: usize,
        expected: usize,
    },
    /// With the name of an entry.
    Lacks(String),
    HasExtra(String),
}

/// Both answers have the same parts.
pub fn pairs(expected: &[Part], answer: &[Part]) -> Result<Vec<Pair>, Box<Unlike>> {
    let mut pairs = Vec::new();
    for (expected, answer) in expected.iter().zip(answer) {
        line_up(&expected.place, &expected.data, &answer.data, &mut pairs)?;
    }
    Ok(pairs)
}

fn line_up(
    place: &Place,
    expected: &Data,
    answer: &Data,
    pairs: &mut Vec<Pair>,
) -> Result<(), Box<Unlike>> {
    let unlike = |how| {
        let (place, expected, answer) = (place.clone(), expected.clone(), answer.clone());
        Err(Box::new(Unlike { place, expected, answer, how }))
    };
    match (expected, answer) {
        (Data::Array(expected), Data::Array(answer)) => {
            pairs.push(Pair {
                place: place.clone(),
                expected: expected.clone(),
                answer: answer.clone(),
            });
            Ok(())
        }
        (Data::Text(_) | Data::Opaque(_), _) if expected == answer => Ok(()),
        (Data::Contained { inside, .. }, _) => line_up(place, inside, answer, pairs),
        (_, Data::Contained { inside, .. }) => line_up(place, expected, inside, pairs),
        (
            Data::Series { labels, values, .. },
            Data::Series { labels: your_labels, values: yours, .. },
        ) => {
            line_up(&place.below(".index"), labels, your_labels, pairs)?;
            line_up(place, values, yours, pairs)
        }
        (Data::Series { values, has_own_labels: false, .. }, Data::Array(_) | Data::List(_)) => {
            line_up(place, values, answer, pairs)
        }
        (Data::Array(_) | Data::List(_), Data::Series { values, .. }) => {
            line_up(place, expected, values, pairs)
        }
        (Data::Tuple(parts), Data::Tuple(yours)) if parts.len() == yours.len() => {
            line_up_items(place, parts, yours, pairs)
        }
        (Data::Record { kind, entries }, Data::Record { kind: your_kind, entries: yours })
            if kind == your_kind =>
        {
            let by_name: HashMap<&str, &Data> =
                yours.iter().map(|entry| (&*entry.name, &entry.data)).collect();
            let known: HashSet<&str> = entries.iter().map(|entry| &*entry.name).collect();
            if let Some(lacking) = entries.iter().find(|entry| !by_name.contains_key(&*entry.name))
            {
                return unlike(Unlikeness::Lacks(lacking.name.clone()));
            }
            if let Some(extra) = yours.iter().find(|entry| !known.contains(&*entry.name)) {
                return unlike(Unlikeness::HasExtra(extra.name.clone()));
            }
            let line_up_entry = |Named { name, data }: &Named| {
                line_up(&place.below(name), data, by_name[&**name], pairs)
            };
            entries.iter().try_for_each(line_up_entry)
        }
        _ => match (items(expected), items(answer)) {
            (Some(items), Some(yours)) if items.len() == yours.len() => {
                line_up_items(place, &items, &yours, pairs)
            }
            (Some(items), Some(yours)) => {
                unlike(Unlikeness::Length { yours: yours.len(), expected: items.len() })
            }
            _ if is_single(expected) && is_single(answer) => unlike(Unlikeness::Value),
            _ => unlike(Unlikeness::Form),
        },
    }
}

fn line_up_items(
    place: &Place,
    expected: &[Data],
    answer: &[Data],
    pairs: &mut Vec<Pair>,
) -> Result<(), Box<Unlike>> {
    for (index, (expected, answer)) in expected.iter().zip(answer).enumerate() {
        line_up(&place.below(&format!("[{index}]")), expected, answer, pairs)?;
    }
    Ok(())
}

/// A list of rows and an array with those rows are the same answer.
fn items(data: &Data) -> Option<Vec<Data>> {
    match data {
        Data::List(items) => Some(items.clone()),
        Data::Array(value) if !value.shape.is_empty() => {
            Some(value.rows().map(Data::Array).collect())
        }
        _ => None,
    }
}

fn is_single(data: &Data) -> bool {
    matches!(data, Data::Text(_)) || data.as_array().is_some_and(|value| value.shape.is_empty())
}
