//! Broadcasting and sums along an axis, on arrays of any shapes that the reader types.

pub mod challenges;

use serde::Serialize;
use veclife::ndarray::{Array1, ArrayD, Axis, ErrorKind, ShapeError};
use veclife_common::wording::quoted;

const MOST_AXES: usize = 4;
const LONGEST_AXIS: usize = 1_000_000;
/// The most rows and columns that are drawn. The last axis gives the columns, and the others the rows.
pub const LARGEST_DRAWN: (usize, usize) = (24, 12);

type Shape = Vec<usize>;

#[derive(Serialize)]
pub struct Operation {
    operands: Vec<Shape>,
    outcome: Outcome,
    /// The operands, and then any result. It is empty if one of them is too large.
    drawn: Vec<Drawn>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Outcome {
    Shape(Shape),
    Errors { numpy: String, rust: String },
}

/// An array as the page draws it. Each list has one item for each cell, row by row.
#[derive(Serialize)]
struct Drawn {
    shape: Shape,
    values: Vec<usize>,
    /// Which of the array's own cells this is. A stretched axis repeats them.
    sources: Vec<usize>,
    /// Which cell of the result it goes into.
    targets: Vec<usize>,
}

impl Drawn {
    /// ndarray stretches the array, and the numbers of the result's cells, to `shape`.
    fn new(array: &ArrayD<usize>, shape: &[usize], result: &[usize]) -> Drawn {
        let stretched = |array: &ArrayD<usize>| {
            array.broadcast(shape).expect("the shapes fit").iter().copied().collect()
        };
        Drawn {
            shape: shape.to_vec(),
            values: stretched(array),
            sources: stretched(&counting(array.shape(), 0)),
            targets: stretched(&counting(result, 0)),
        }
    }

    fn plain(array: &ArrayD<usize>) -> Drawn {
        Drawn::new(array, array.shape(), array.shape())
    }
}

/// `a + b`, where `a` holds 1, 2, 3 and so on, and `b` holds 10, 20, 30.
pub fn add(a: &str, b: &str) -> Result<Operation, String> {
    Ok(add_values(parse(a, "a")?, parse(b, "b")?, |index| 10 * (index + 1)))
}

/// `value_of_b` gives each value of `b`, counted row by row.
fn add_values(a: Shape, b: Shape, value_of_b: impl Fn(usize) -> usize) -> Operation {
    let operands = vec![a, b];
    let arrays = || (counting(&operands[0], 1), counting(&operands[1], 0).mapv(&value_of_b));
    let mut drawn = Vec::new();
    let outcome = match common_shape(&operands[0], &operands[1]) {
        Some(shape) => {
            if is_drawn(&shape) {
                let (a, b) = arrays();
                drawn.extend([&a, &b, &(&a + &b)].map(|array| Drawn::new(array, &shape, &shape)));
            }
            Outcome::Shape(shape)
        }
        None => {
            if operands.iter().all(|shape| is_drawn(shape)) {
                drawn.extend(<[_; 2]>::from(arrays()).iter().map(Drawn::plain));
            }
            let [a, b] = [0, 1].map(|index| tuple(&operands[index]).replace(' ', ""));
            let error = ShapeError::from_kind(ErrorKind::IncompatibleShape);
            Outcome::Errors {
                numpy: format!(
                    "ValueError: operands could not be broadcast together with shapes {a} {b}"
                ),
                rust: format!("called `Result::unwrap()` on an `Err` value: {error:?}"),
            }
        }
    };
    Operation { operands, outcome, drawn }
}

/// `a.sum(axis, keepdims)`.
pub fn sum(a: &str, axis: usize, keepdims: bool) -> Result<Operation, String> {
    let shape = parse(a, "a")?;
    if shape.is_empty() {
        return Err("`a` is a scalar, so it has no axis to sum along".into());
    }
    let (axes, array) = (shape.len(), is_drawn(&shape).then(|| counting(&shape, 1)));
    if axis >= axes {
        // These are the words of a debug build, which differ with the number of axes.
        let index = if axes == 2 { "axis" } else { "axis.index()" };
        let outcome = Outcome::Errors {
            numpy: format!("AxisError: axis {axis} is out of bounds for array of dimension {axes}"),
            rust: format!("assertion failed: {index} < self.ndim()"),
        };
        let drawn = array.iter().map(Drawn::plain).collect();
        return Ok(Operation { operands: vec![shape], outcome, drawn });
    }
    let drawn = array.map(|array| {
        let sums = array.sum_axis(Axis(axis));
        let kept = sums.clone().insert_axis(Axis(axis));
        let result = Drawn::plain(if keepdims { &kept } else { &sums });
        vec![Drawn::new(&array, &shape, kept.shape()), result]
    });
    let mut result = shape.clone();
    result.splice(axis..=axis, keepdims.then_some(1));
    let (outcome, drawn) = (Outcome::Shape(result), drawn.unwrap_or_default());
    Ok(Operation { operands: vec![shape], outcome, drawn })
}

/// The rule of broadcasting. ndarray applies it only to arrays, and these may be too large to make.
fn common_shape(a: &[usize], b: &[usize]) -> Option<Shape> {
    let from_right = |shape: &[usize], place| *shape.iter().nth_back(place).unwrap_or(&1);
    let axis = |place| match (from_right(a, place), from_right(b, place)) {
        (1, length) | (length, 1) => Some(length),
        (a, b) => (a == b).then_some(a),
    };
    (0..a.len().max(b.len())).rev().map(axis).collect()
}

fn is_drawn(shape: &[usize]) -> bool {
    let (most_rows, most_columns) = LARGEST_DRAWN;
    shape.split_last().is_none_or(|(&columns, others)| {
        columns <= most_columns && count(others) <= most_rows as u128
    })
}

/// How many values an array of this shape holds.
fn count(shape: &[usize]) -> u128 {
    shape.iter().map(|&length| length as u128).product()
}

fn counting(shape: &[usize], first: usize) -> ArrayD<usize> {
    let values = Array1::from_iter((0..shape.iter().product()).map(|index| first + index));
    values.into_shape_with_order(shape).expect("there is one value for each cell")
}

/// As Python prints a shape.
pub fn tuple(shape: &[usize]) -> String {
    let lengths: Vec<String> = shape.iter().map(usize::to_string).collect();
    format!("({}{})", lengths.join(", "), if shape.len() == 1 { "," } else { "" })
}

/// Reads `3, 4`, with or without brackets. A scalar has no lengths at all.
fn parse(text: &str, name: &str) -> Result<Shape, String> {
    let text = text.trim();
    let inside = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(text);
    let length = |word: &str| match word.trim().parse() {
        Ok(length @ 1..=LONGEST_AXIS) => Ok(length),
        _ => Err(format!(
            "the shape of `{name}`: found {}, expected lengths from 1 to {LONGEST_AXIS} with \
             commas between them",
            quoted(word.trim())
        )),
    };
    let shape: Shape = inside.trim().split_terminator(',').map(length).collect::<Result<_, _>>()?;
    if shape.len() > MOST_AXES {
        let found = shape.len();
        return Err(format!(
            "the shape of `{name}`: found {found} axes, expected at most {MOST_AXES}"
        ));
    }
    Ok(shape)
}
