//! Arrays and numbers of any type, as they travel to and from the command.

use ndarray::{ArrayBase, Data, Dimension};
use num_complex::Complex;

use super::number::{self, Number};

/// An array, or a number (with no axes).
#[derive(PartialEq)]
pub struct Value {
    pub(crate) dtype: String,
    pub(crate) shape: Vec<usize>,
    bytes: Vec<u8>,
}

impl Value {
    pub(crate) fn read(text: &str, file: &[u8]) -> Value {
        let [dtype, shape, start] = Vec::from_iter(text.split(' '))[..] else { panic!("{text}") };
        let shape: Vec<usize> = shape.split(',').filter_map(|side| side.parse().ok()).collect();
        let length = shape.iter().product::<usize>() * number::width(dtype);
        let bytes = file[start.parse().expect("a position")..][..length].into();
        Value { dtype: dtype.into(), shape, bytes }
    }

    /// Adds the numbers to `file`, which had `written` bytes before. Gives the field of the reply.
    pub(crate) fn write(&self, file: &mut Vec<u8>, written: usize) -> String {
        let sides: String = self.shape.iter().map(|side| format!("{side},")).collect();
        let start = written + file.len();
        file.extend(&self.bytes);
        format!("{} {sides}- {start}", self.dtype)
    }
}

/// A type of element. These conversions are compiled here, and not in every check.
pub trait Element: Copy + 'static {
    /// The error is a number that this type cannot hold.
    fn decode(value: &Value) -> Result<Vec<Self>, Number>;

    fn encode(shape: &[usize], elements: &mut dyn Iterator<Item = Self>) -> Value;
}

/// What a function may return.
pub trait Returned {
    /// Adds each array or number in it, with its place in the tuples around it.
    fn parts(&self, place: String, all: &mut Vec<(String, Value)>);
}

macro_rules! element {
    ($type:ty, $name:expr, $from:expr, $bytes:expr) => {
        impl Element for $type {
            fn decode(value: &Value) -> Result<Vec<Self>, Number> {
                let elements = value.bytes.chunks(number::width(&value.dtype));
                let numbers = elements.map(|bytes| number::read(&value.dtype, bytes));
                numbers.map(|number| $from(number).ok_or(number)).collect()
            }

            fn encode(shape: &[usize], elements: &mut dyn Iterator<Item = Self>) -> Value {
                let bytes = elements.flat_map($bytes).collect();
                Value { dtype: $name.into(), shape: shape.into(), bytes }
            }
        }

        impl Returned for $type {
            fn parts(&self, place: String, all: &mut Vec<(String, Value)>) {
                all.push((place, Self::encode(&[], &mut [*self].into_iter())));
            }
        }

        impl super::Argument<'_> for $type {
            fn take(slot: &mut super::Slot) -> Self {
                slot.elements(Some(0))[0]
            }
        }
    };
}

fn whole<T: TryFrom<i128>>(number: Number) -> Option<T> {
    if let Number::Whole(number) = number { number.try_into().ok() } else { None }
}

macro_rules! integers {
    ($($type:ident)+) => {$( element!($type, stringify!($type), whole, $type::to_le_bytes); )+};
}
integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);
element!(bool, "bool", |it| whole(it).filter(|&bit: &u8| bit < 2).map(|bit| bit == 1), |it| [
    u8::from(it)
]);

macro_rules! floats {
    ($($type:ident $complex:literal),+) => {$(
        element!(
            $type,
            stringify!($type),
            |it: Number| (!matches!(it, Number::Complex(..))).then(|| it.parts().0 as $type),
            $type::to_le_bytes
        );
        element!(
            Complex<$type>,
            $complex,
            |it: Number| Some(Complex::new(it.parts().0 as $type, it.parts().1 as $type)),
            |it| [it.re, it.im].into_iter().flat_map($type::to_le_bytes)
        );
    )+};
}
floats!(f32 "complex64", f64 "complex128");

impl<T: Element, S: Data<Elem = T>, D: Dimension> Returned for ArrayBase<S, D> {
    fn parts(&self, place: String, all: &mut Vec<(String, Value)>) {
        all.push((place, T::encode(self.shape(), &mut self.iter().copied())));
    }
}

impl<T: Element> Returned for Vec<T> {
    fn parts(&self, place: String, all: &mut Vec<(String, Value)>) {
        all.push((place, T::encode(&[self.len()], &mut self.iter().copied())));
    }
}

macro_rules! tuples {
    ($(($($type:ident $index:tt)*))+) => {$(
        impl<$($type: Returned),*> Returned for ($($type,)*) {
            fn parts(&self, _place: String, _all: &mut Vec<(String, Value)>) {
                $( self.$index.parts(format!("{_place}[{}]", $index), _all); )*
            }
        }
    )+};
}
tuples!(() (A 0) (A 0 B 1) (A 0 B 1 C 2) (A 0 B 1 C 2 D 3) (A 0 B 1 C 2 D 3 E 4));
tuples!((A 0 B 1 C 2 D 3 E 4 F 5) (A 0 B 1 C 2 D 3 E 4 F 5 G 6) (A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7));
