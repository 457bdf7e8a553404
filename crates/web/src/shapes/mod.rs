//! Broadcasting and sums along an axis, on arrays of any shapes that the reader types.

pub mod challenges;

use serde::Serialize;
use veclife::ndarray::{Array1, ArrayD, Axis, ErrorKind, ShapeError};
use veclife_common::wording::quoted;

const MOST_AXES: usize = 4;
const LONGEST_AXIS: usize = 1_000_000;
/// The longest axes that are drawn: planes, rows and columns.
const LARGEST_DRAWN: [usize; 3] = [4, 6, 6];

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
            sources: stretched(&counting(array.shape(), 0, 1)),
            targets: stretched(&counting(result, 0, 1)),
        }
    }

    fn plain(array: &ArrayD<usize>) -> Drawn {
        Drawn::new(array, array.shape(), array.shape())
    }
}

/// `a + b`, where `a` holds 1, 2, 3 and so on, and `b` holds 10, 20, 30.
pub fn add(a: &str, b: &str) -> Result<Operation, String> {
    let operands = vec![parse(a, "a")?, parse(b, "b")?];
    let arrays = || (counting(&operands[0], 1, 1), counting(&operands[1], 10, 10));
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
    Ok(Operation { operands, outcome, drawn })
}

/// `a.sum(axis, keepdims)`.
pub fn sum(a: &str, axis: usize, keepdims: bool) -> Result<Operation, String> {
    let shape = parse(a, "a")?;
    let (axes, array) = (shape.len(), is_drawn(&shape).then(|| counting(&shape, 1, 1)));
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
    let mut pairs = shape.iter().rev().zip(LARGEST_DRAWN.iter().rev());
    shape.len() <= LARGEST_DRAWN.len() && pairs.all(|(length, most)| length <= most)
}

fn counting(shape: &[usize], first: usize, step: usize) -> ArrayD<usize> {
    let values = Array1::from_iter((0..shape.iter().product()).map(|index| first + index * step));
    values.into_shape_with_order(shape).expect("there is one value for each cell")
}

/// As Python prints a shape.
fn tuple(shape: &[usize]) -> String {
    let lengths: Vec<String> = shape.iter().map(usize::to_string).collect();
    format!("({}{})", lengths.join(", "), if shape.len() == 1 { "," } else { "" })
}

/// Reads `3, 4`, with or without brackets.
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
    if !(1..=MOST_AXES).contains(&shape.len()) {
        let found = shape.len();
        return Err(format!(
            "the shape of `{name}`: found {found} axes, expected 1 to {MOST_AXES}"
        ));
    }
    Ok(shape)
}
