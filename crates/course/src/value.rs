//! An array or a number of any element type, from either language.

#[path = "../harness/number.rs"]
mod number;

use ndarray::{ArrayD, ArrayViewD};
pub use number::{Number, width};

#[derive(Clone, Debug, PartialEq)]
pub struct Value {
    /// As its language spells it: `u8` or `uint8`.
    pub dtype: String,
    /// A plain number has no axes.
    pub shape: Vec<usize>,
    /// Row by row, and little-endian.
    pub bytes: Vec<u8>,
    /// How near a float must be to stand for one of ours.
    pub tolerance: Tolerance,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    pub relative: f64,
    pub absolute: f64,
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

    /// Floats that are added in another order round differently, and a square root magnifies that.
    pub fn precision(self) -> f64 {
        match self {
            Kind::Bool | Kind::Integer => 0.0,
            Kind::Float | Kind::Complex => 1e-6,
            Kind::ShortFloat | Kind::ShortComplex => 1e-4,
        }
    }
}

impl Value {
    pub fn new(dtype: &str, shape: Vec<usize>, bytes: Vec<u8>) -> Value {
        let precision = Kind::of(dtype).precision();
        let tolerance = Tolerance { relative: precision, absolute: precision };
        Value { dtype: dtype.into(), shape, bytes, tolerance }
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

    pub fn at(&self, index: &[usize]) -> Number {
        let position = index.iter().zip(&self.shape).fold(0, |above, (i, side)| above * side + i);
        let width = width(&self.dtype);
        number::read(&self.dtype, &self.bytes[position * width..][..width])
    }

    /// The real parts.
    pub fn array(&self) -> ArrayD<f64> {
        let reals = self.numbers().map(|number| number.parts().0).collect();
        ArrayD::from_shape_vec(&self.shape[..], reals).expect("a number for each cell")
    }

    pub fn with(&self, array: ArrayViewD<f64>) -> Value {
        Value::of(&self.dtype, array)
    }

    /// Whether `number` may stand for the `expected` one of our elements. NaN equals NaN.
    pub fn accepts(&self, expected: Number, number: Number) -> bool {
        let ((a, b), (c, d)) = (expected.parts(), number.parts());
        let gap = match (expected, number) {
            // A float cannot tell large integers apart.
            (Number::Whole(expected), Number::Whole(number)) => expected.abs_diff(number) as f64,
            _ if (a, b) == (c, d) => 0.0,
            _ if (a.is_nan() || b.is_nan()) && (c.is_nan() || d.is_nan()) => 0.0,
            _ => (a - c).hypot(b - d),
        };
        let Tolerance { relative, absolute } = self.tolerance;
        gap == 0.0 || (gap.is_finite() && gap <= absolute + relative * a.hypot(b))
    }

    /// The positions, counted row by row, at which `other` differs. It has our shape.
    pub fn differences(&self, other: &Value) -> impl Iterator<Item = usize> {
        let are_equal = self.bytes == other.bytes && self.dtype[..1] == other.dtype[..1];
        let pairs =
            self.numbers().zip(other.numbers()).take(if are_equal { 0 } else { usize::MAX });
        pairs.enumerate().filter(|&(_, (ours, theirs))| !self.accepts(ours, theirs)).map(|it| it.0)
    }

    /// Whether `other` has our shape and our values.
    pub fn matches(&self, other: &Value) -> bool {
        self.shape == other.shape && self.differences(other).next().is_none()
    }
}

/// A shape as numpy writes it: `(2, 3)` or `(4,)`.
pub fn tuple<T: ToString>(sides: &[T]) -> String {
    let sides: Vec<String> = sides.iter().map(T::to_string).collect();
    format!("({}{})", sides.join(", "), if sides.len() == 1 { "," } else { "" })
}
