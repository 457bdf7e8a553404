//! An array or a number of any element type, from either language.

use std::sync::Arc;

use ndarray::{ArrayD, ArrayViewD};

use super::number::{self, Number, width};

#[derive(Clone, Debug, PartialEq)]
pub struct Value {
    /// As its language spells it: `u8` or `uint8`.
    pub dtype: String,
    /// A plain number has no axes.
    pub shape: Vec<usize>,
    /// Row by row, and little-endian.
    pub bytes: Arc<Vec<u8>>,
    /// How it lay in Python's memory, in elements. It is empty for any other array.
    pub strides: Vec<isize>,
    /// Whether it was a Python list, whose type numpy has only guessed.
    pub is_list: bool,
}

/// Element types that are equally good for an answer. numpy widens integers as it likes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Bool,
    Integer,
    Float,
    ShortFloat,
    Complex,
    ShortComplex,
}

impl Kind {
    pub fn of(dtype: &str) -> Kind {
        match dtype {
            "bool" => Kind::Bool,
            "f32" | "float32" => Kind::ShortFloat,
            "complex64" => Kind::ShortComplex,
            _ if dtype.starts_with('f') => Kind::Float,
            _ if dtype.starts_with('c') => Kind::Complex,
            _ => Kind::Integer,
        }
    }

    pub fn is_exact(self) -> bool {
        matches!(self, Kind::Bool | Kind::Integer)
    }

    pub fn is_short(self) -> bool {
        matches!(self, Kind::ShortFloat | Kind::ShortComplex)
    }

    pub fn is_complex(self) -> bool {
        matches!(self, Kind::Complex | Kind::ShortComplex)
    }
}

impl Value {
    pub fn new(dtype: &str, shape: Vec<usize>, bytes: Vec<u8>) -> Value {
        let bytes = Arc::new(bytes);
        Value { dtype: dtype.into(), shape, bytes, strides: Vec::new(), is_list: false }
    }

    /// `dtype` is not complex.
    pub fn of(dtype: &str, array: ArrayViewD<f64>) -> Value {
        let (kind, width, mut bytes) = (Kind::of(dtype), width(dtype), Vec::new());
        for &number in &array {
            match kind {
                Kind::Float => bytes.extend_from_slice(&number.to_le_bytes()),
                Kind::ShortFloat => bytes.extend_from_slice(&(number as f32).to_le_bytes()),
                _ => bytes.extend_from_slice(&(number as i128).to_le_bytes()[..width]),
            }
        }
        Value::new(dtype, array.shape().into(), bytes)
    }

    pub fn kind(&self) -> Kind {
        Kind::of(&self.dtype)
    }

    pub fn cells(&self) -> usize {
        self.shape.iter().product()
    }

    pub fn numbers(&self) -> impl Iterator<Item = Number> {
        self.bytes.chunks(width(&self.dtype)).map(|bytes| number::read(&self.dtype, bytes))
    }

    /// The element at a position, counted row by row.
    pub fn number(&self, position: usize) -> Number {
        let width = width(&self.dtype);
        number::read(&self.dtype, &self.bytes[position * width..][..width])
    }

    pub fn position(&self, index: &[usize]) -> usize {
        index.iter().zip(&self.shape).fold(0, |above, (at, side)| above * side + at)
    }

    pub fn index(&self, position: usize) -> Vec<usize> {
        let cells_below = |axis: usize| self.shape[axis + 1..].iter().product::<usize>();
        let sides = self.shape.iter().enumerate();
        sides.map(|(axis, side)| position / cells_below(axis) % side).collect()
    }

    /// Its parts along the first axis.
    pub fn rows(&self) -> impl Iterator<Item = Value> {
        let (&count, shape) = self.shape.split_first().unwrap_or((&0, &[]));
        let length = self.bytes.len() / count.max(1);
        (0..count).map(move |row| Value {
            is_list: self.is_list,
            ..Value::new(&self.dtype, shape.into(), self.bytes[row * length..][..length].into())
        })
    }

    /// The real parts.
    pub fn array(&self) -> ArrayD<f64> {
        let reals = self.numbers().map(|number| number.parts().0).collect();
        ArrayD::from_shape_vec(&self.shape[..], reals).expect("a number for each cell")
    }

    pub fn with(&self, array: ArrayViewD<f64>) -> Value {
        Value::of(&self.dtype, array)
    }

    /// A quick way to see that two arrays are equal.
    pub fn has_the_bytes_of(&self, other: &Value) -> bool {
        self.dtype[..1] == other.dtype[..1]
            && self.shape == other.shape
            && self.bytes == other.bytes
    }
}

impl Number {
    pub fn size(self) -> f64 {
        let (real, imaginary) = self.parts();
        if imaginary == 0.0 { real.abs() } else { real.hypot(imaginary) }
    }

    /// How far apart two numbers are. NaN equals NaN, and is infinitely far from all else.
    pub fn gap(self, other: Number) -> f64 {
        let ((a, b), (c, d)) = (self.parts(), other.parts());
        let gap = match (self, other) {
            // A float cannot tell large integers apart.
            (Number::Whole(one), Number::Whole(other)) => one.abs_diff(other) as f64,
            (Number::Whole(whole), Number::Real(real))
            | (Number::Real(real), Number::Whole(whole))
                if real.fract() == 0.0 =>
            {
                whole.abs_diff(real as i128) as f64
            }
            _ if (a, b) == (c, d) => 0.0,
            _ if (a.is_nan() || b.is_nan()) && (c.is_nan() || d.is_nan()) => 0.0,
            _ => Number::Complex(a - c, b - d).size(),
        };
        if gap.is_nan() { f64::INFINITY } else { gap }
    }
}

/// A shape as numpy writes it: `(2, 3)` or `(4,)`.
pub fn tuple<T: ToString>(sides: &[T]) -> String {
    let sides: Vec<String> = sides.iter().map(T::to_string).collect();
    format!("({}{})", sides.join(", "), if sides.len() == 1 { "," } else { "" })
}
