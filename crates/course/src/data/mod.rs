//! Whatever a function takes or returns, as a tree whose leaves are arrays or texts.

#[path = "../../harness/number.rs"]
mod number;
mod value;

pub use number::{Number, width};
use serde::Deserialize;
use serde_json::Value as Json;
pub use value::{Kind, Value, tuple};

#[derive(Clone, Debug, PartialEq)]
pub enum Data {
    Array(Value),
    /// A value that is equal to another or not, such as a string or `None`, as Python spells it.
    Text(String),
    Tuple(Vec<Data>),
    /// A list whose items do not fill an array of numbers.
    List(Vec<Data>),
    /// A dict, a set, an object or a DataFrame. The names are like `['total']` and `.x`.
    Record {
        kind: String,
        entries: Vec<Named>,
    },
    Series {
        labels: Box<Data>,
        values: Box<Data>,
        has_own_labels: bool,
    },
    /// Numbers in a container that Rust does not have, such as a masked array.
    Contained {
        container: String,
        inside: Box<Data>,
    },
    /// Something that cannot be compared, such as "a function".
    Opaque(String),
}

/// An input, an entry, or one part of an answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Named {
    pub name: String,
    pub data: Data,
}

impl Named {
    pub fn new(name: impl Into<String>, data: impl Into<Data>) -> Named {
        Named { name: name.into(), data: data.into() }
    }
}

impl From<Value> for Data {
    fn from(value: Value) -> Data {
        Data::Array(value)
    }
}

impl Data {
    /// Reads what a harness has written. The bytes of its arrays are in `numbers`.
    pub fn read(json: &Json, numbers: &[u8]) -> Option<Data> {
        let text = |key| json[key].as_str().map(String::from);
        let all = |items: &Json| -> Option<Vec<Data>> {
            items.as_array()?.iter().map(|item| Data::read(item, numbers)).collect()
        };
        let data = if let Some(dtype) = json["dtype"].as_str() {
            Data::Array(read_array(dtype, json, numbers)?)
        } else if let Some(text) = text("text") {
            Data::Text(text)
        } else if let Some(parts) = json.get("tuple") {
            Data::Tuple(all(parts)?)
        } else if let Some(items) = json.get("list") {
            Data::List(all(items)?)
        } else if let Some(entries) = json.get("record") {
            Data::Record { kind: text("kind")?, entries: read_named(entries, numbers)? }
        } else if let Some(both) = json.get("series") {
            let [labels, values] = <[Data; 2]>::try_from(all(both)?).ok()?.map(Box::new);
            Data::Series { labels, values, has_own_labels: json["is_counting"] != true }
        } else {
            Data::Opaque(text("opaque")?)
        };
        Some(match text("container") {
            Some(container) => Data::Contained { container, inside: Box::new(data) },
            None => data,
        })
    }

    pub fn as_array(&self) -> Option<&Value> {
        match self {
            Data::Array(value) => Some(value),
            _ => None,
        }
    }

    /// Visits this and everything in it, each with its place, which starts with `place`.
    pub fn walk<'a>(&'a self, place: &str, visit: &mut dyn FnMut(&str, &'a Data)) {
        visit(place, self);
        match self {
            Data::Array(_) | Data::Text(_) | Data::Opaque(_) => {}
            Data::Tuple(items) | Data::List(items) => {
                for (index, item) in items.iter().enumerate() {
                    item.walk(&format!("{place}[{index}]"), visit);
                }
            }
            Data::Record { entries, .. } => {
                for Named { name, data } in entries {
                    data.walk(&format!("{place}{name}"), visit);
                }
            }
            Data::Series { values: inside, .. } | Data::Contained { inside, .. } => {
                inside.walk(place, visit);
            }
        }
    }

    /// How many numbers and other values it holds.
    pub fn cells(&self) -> usize {
        let mut cells = 0;
        self.walk("", &mut |_, data| cells += data.as_array().map_or(1, Value::cells));
        cells
    }

    /// How many of those are Python objects of their own.
    pub fn objects(&self) -> usize {
        let mut objects = 0;
        self.walk("", &mut |_, data| match data {
            Data::Array(value) if value.is_list => objects += value.cells(),
            _ => objects += 1,
        });
        objects
    }

    /// What it is, for a sentence.
    pub fn description(&self) -> String {
        match self {
            Data::Array(value) if value.shape.is_empty() => "one number".into(),
            Data::Array(value) if value.is_list => "a list of numbers".into(),
            Data::Array(_) => "an array".into(),
            Data::Text(text) if text.starts_with(['\'', '"']) => "a string".into(),
            Data::Text(text) => text.chars().take(60).collect(),
            Data::Tuple(parts) => format!("a tuple of {}", parts.len()),
            Data::List(_) => "a list".into(),
            Data::Series { has_own_labels: true, .. } => "a Series with labels".into(),
            Data::Series { .. } => "a Series".into(),
            Data::Record { kind: words, .. }
            | Data::Contained { container: words, .. }
            | Data::Opaque(words) => words.clone(),
        }
    }
}

/// Reads a list of pairs, each a name and a value.
pub fn read_named(pairs: &Json, numbers: &[u8]) -> Option<Vec<Named>> {
    let read = |pair: &Json| Some(Named::new(pair[0].as_str()?, Data::read(&pair[1], numbers)?));
    pairs.as_array()?.iter().map(read).collect()
}

fn read_array(dtype: &str, json: &Json, numbers: &[u8]) -> Option<Value> {
    let shape = Vec::<usize>::deserialize(&json["shape"]).ok()?;
    let length = shape.iter().try_fold(width(dtype), |all, &side| all.checked_mul(side))?;
    let bytes = numbers.get(usize::deserialize(&json["start"]).ok()?..)?.get(..length)?;
    Some(Value {
        strides: Vec::deserialize(&json["strides"]).unwrap_or_default(),
        is_list: json["is_list"] == true,
        ..Value::new(dtype, shape, bytes.into())
    })
}
