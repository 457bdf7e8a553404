//! An array or a number of any element type, from either language.

use ndarray::{ArrayD, ArrayViewD};

#[derive(Clone, Debug, PartialEq)]
pub struct Value {
    /// As its language spells it: `u8` or `uint8`.
    pub dtype: String,
    /// A plain number has no axes.
    pub array: ArrayD<f64>,
}

/// Element types that are equally good for an answer. numpy widens integers as it likes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Bool,
    Integer,
    Float,
    ShortFloat,
}

impl Kind {
    pub fn of(dtype: &str) -> Kind {
        match dtype {
            "bool" => Kind::Bool,
            "f32" | "float32" | "float16" => Kind::ShortFloat,
            _ if dtype.starts_with('f') => Kind::Float,
            _ => Kind::Integer,
        }
    }
}

impl Value {
    pub fn kind(&self) -> Kind {
        Kind::of(&self.dtype)
    }

    pub fn with(&self, array: ArrayD<f64>) -> Value {
        Value { dtype: self.dtype.clone(), array }
    }

    /// Whether `number` may stand for the `expected` one of our elements. Floats that are added in
    /// another order round differently, and a square root near zero magnifies that.
    pub fn accepts(&self, expected: f64, number: f64) -> bool {
        let tolerance =
            if self.kind() == Kind::Float { 1e-6 * (1.0 + expected.abs()) } else { 0.0 };
        // A trap's answer may be NaN or infinite, and so may the answer that falls into it.
        number.total_cmp(&expected).is_eq()
            || (number.is_nan() && expected.is_nan())
            || (expected.is_finite() && (number - expected).abs() <= tolerance)
    }

    /// Whether `other` has our shape and our values.
    pub fn matches(&self, other: ArrayViewD<f64>) -> bool {
        self.array.shape() == other.shape()
            && self.array.iter().zip(other).all(|(&ours, &theirs)| self.accepts(ours, theirs))
    }
}

/// A shape as numpy writes it: `(2, 3)` or `(4,)`.
pub fn tuple<T: ToString>(sides: &[T]) -> String {
    let sides: Vec<String> = sides.iter().map(T::to_string).collect();
    format!("({}{})", sides.join(", "), if sides.len() == 1 { "," } else { "" })
}
