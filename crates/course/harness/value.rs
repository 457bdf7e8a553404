//! Arrays and numbers of any type, as they travel to and from the command.

use std::fmt;

use ndarray::{Array, Array1, Array2, Array3, ArrayD};

/// An array, a number (with no axes), or nothing (with no type).
#[derive(PartialEq)]
pub struct Value {
    dtype: Option<String>,
    array: ArrayD<f64>,
}

impl Value {
    pub(crate) fn read(text: &str, file: &[u8]) -> Value {
        let mut words = text.split(' ');
        let dtype = words.next().map(String::from);
        let sides = words.next().expect("a shape").split(',');
        let shape: Vec<usize> = sides.filter_map(|side| side.parse().ok()).collect();
        let numbers = match text.split_once('@') {
            Some((_, start)) => {
                let bytes = file[start.parse().expect("a position")..].as_chunks().0.iter();
                bytes.take(shape.iter().product()).map(|&it| f64::from_le_bytes(it)).collect()
            }
            None => words.map(|word| word.parse().expect("a number")).collect(),
        };
        Value { dtype, array: Array::from_shape_vec(shape, numbers).expect("a full array") }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(dtype) = &self.dtype else { return f.write_str("other nothing") };
        let sides: Vec<String> = self.array.shape().iter().map(usize::to_string).collect();
        write!(f, "{dtype} {}", if sides.is_empty() { "-".into() } else { sides.join(",") })?;
        self.array.iter().try_for_each(|number| write!(f, " {number}"))
    }
}

impl From<()> for Value {
    fn from((): ()) -> Value {
        Value { dtype: None, array: ArrayD::zeros(Vec::new()) }
    }
}

#[inline(never)]
fn from_numbers(dtype: &str, shape: &[usize], numbers: &mut dyn Iterator<Item = f64>) -> Value {
    let array = Array::from_shape_vec(shape, numbers.collect()).expect("a full array");
    Value { dtype: Some(dtype.into()), array }
}

/// The conversions are not generic, so that they are compiled here and not in every check.
macro_rules! results {
    ($($element:ident),+) => {$(
        results!($element as |v: $element| v as f64);
    )+};
    ($element:ident as $widen:expr) => {
        impl From<$element> for Value {
            fn from(number: $element) -> Value {
                from_numbers(stringify!($element), &[], &mut [number].into_iter().map($widen))
            }
        }
        results!($element as $widen, Array1 Array2 Array3 ArrayD);
    };
    ($element:ident as $widen:expr, $($array:ident)+) => {$(
        impl From<$array<$element>> for Value {
            fn from(array: $array<$element>) -> Value {
                let mut numbers = array.iter().copied().map($widen);
                from_numbers(stringify!($element), array.shape(), &mut numbers)
            }
        }
    )+};
}
results!(u8, u16, u32, u64, usize, i32, i64, f32, f64);
results!(bool as f64::from);

macro_rules! arguments {
    ($($element:ident)+) => {$(
        impl From<&Value> for $element {
            fn from(value: &Value) -> $element {
                *value.array.first().expect("a number") as $element
            }
        }
        arguments!($element, Array1 Array2);
    )+};
    ($element:ident, $($array:ident)+) => {$(
        impl From<&Value> for $array<$element> {
            fn from(value: &Value) -> $array<$element> {
                let numbers = value.array.as_slice().expect("row order");
                let elements = numbers.iter().map(|&v| v as $element).collect();
                let array = Array::from_shape_vec(value.array.shape(), elements);
                array.and_then(ArrayD::into_dimensionality).expect("the right number of axes")
            }
        }
    )+};
}
arguments!(u8 u32 usize i32 f64);
