//! Arrays and numbers of any type, as they travel to and from the command.

use std::fmt::Display;

use ndarray::{Array1, ArrayBase, Dimension};
use num_complex::Complex;

use super::argument::{Argument, Lender};
use super::boundary::{Dtype, Layout, Output, Owner, Sink, Wanted};
use super::number::{self, Number};
use super::panics::returned_err;

/// An array, or a number (with no axes).
#[derive(PartialEq)]
pub struct Value {
    pub(crate) dtype: String,
    pub(crate) shape: Vec<usize>,
    /// How an input lies in memory, in elements. It is empty if that is row by row.
    pub(crate) strides: Vec<isize>,
    /// Row by row.
    bytes: Vec<u8>,
}

impl Value {
    /// From a text such as `f64 2,3, 1,2, 48`: the type, the shape, the strides and a position.
    pub(crate) fn read(text: &str, file: &[u8]) -> Value {
        let [dtype, shape, strides, start] = Vec::from_iter(text.split(' '))[..] else {
            panic!("{text}")
        };
        let shape: Vec<usize> = shape.split(',').flat_map(str::parse).collect();
        let strides = strides.split(',').flat_map(str::parse).collect();
        let length = shape.iter().product::<usize>() * number::width(dtype);
        let bytes = file[start.parse().expect("a position")..][..length].into();
        Value { dtype: dtype.into(), shape, strides, bytes }
    }
}

/// What a function has returned.
#[derive(PartialEq)]
pub enum Data {
    Nothing,
    Array(Value),
    Tuple(Vec<Data>),
}

impl Data {
    /// Gives its JSON, and adds the bytes of its arrays to `numbers`.
    pub(crate) fn write(&self, numbers: &mut Vec<u8>) -> String {
        match self {
            Data::Nothing => "null".into(),
            Data::Array(Value { dtype, shape, bytes, .. }) => {
                let start = numbers.len();
                numbers.extend(bytes);
                format!(r#"{{"dtype":"{dtype}","shape":{shape:?},"start":{start}}}"#)
            }
            Data::Tuple(parts) => {
                let parts = Vec::from_iter(parts.iter().map(|part| part.write(numbers)));
                format!(r#"{{"tuple":[{}]}}"#, parts.join(","))
            }
        }
    }
}

/// A type of element. These conversions are compiled here, and not in every check.
pub trait Element: Copy + Send + Sync + 'static {
    const DTYPE: Dtype;

    /// `None` if this type cannot hold it.
    fn from_number(number: Number) -> Option<Self>;

    /// The error is a number that this type cannot hold.
    fn decode(value: &Value) -> Result<Vec<Self>, Number>;

    fn encode(shape: &[usize], elements: &mut dyn Iterator<Item = Self>) -> Value;
}

/// What a function may return.
#[diagnostic::on_unimplemented(message = "a function cannot return `{Self}` to Python")]
pub trait Returned {
    /// A copy that can be sent to the command.
    fn data(&self) -> Data;

    /// Gives it to the Python that has called the port. An array that owns its cells is not copied.
    fn hand_over(self, outputs: &mut Sink<Output>);
}

macro_rules! element {
    ($type:ty, $name:expr, $from:expr, $bytes:expr, $output:expr) => {
        impl Element for $type {
            const DTYPE: Dtype = Dtype { kind: $name.as_bytes()[0], width: size_of::<Self>() };

            fn from_number(number: Number) -> Option<Self> {
                $from(number)
            }

            fn decode(value: &Value) -> Result<Vec<Self>, Number> {
                let elements = value.bytes.chunks(number::width(&value.dtype));
                let numbers = elements.map(|bytes| number::read(&value.dtype, bytes));
                numbers.map(|number| Self::from_number(number).ok_or(number)).collect()
            }

            fn encode(shape: &[usize], elements: &mut dyn Iterator<Item = Self>) -> Value {
                let bytes = elements.flat_map($bytes).collect();
                Value { dtype: $name.into(), shape: shape.into(), strides: Vec::new(), bytes }
            }
        }

        impl Returned for $type {
            fn data(&self) -> Data {
                Data::Array(Self::encode(&[], &mut [*self].into_iter()))
            }

            fn hand_over(self, outputs: &mut Sink<Output>) {
                outputs.push($output(self));
            }
        }

        impl Argument<'_> for $type {
            const WANTED: Wanted = Wanted::Number;

            fn take(lender: &mut impl Lender) -> Self {
                lender.number()
            }
        }
    };
}

fn whole<T: TryFrom<i128>>(number: Number) -> Option<T> {
    if let Number::Whole(number) = number { number.try_into().ok() } else { None }
}

fn truth(number: Number) -> Option<bool> {
    whole(number).filter(|&bit: &u8| bit < 2).map(|bit| bit == 1)
}

macro_rules! integers {
    ($($type:ident)+) => {$(
        element!(
            $type,
            stringify!($type),
            whole,
            $type::to_le_bytes,
            |number| Output::Number(Number::Whole(number as i128))
        );
    )+};
}
integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);
element!(bool, "bool", truth, |truth| [u8::from(truth)], Output::Truth);

macro_rules! floats {
    ($($type:ident $complex:literal),+) => {$(
        element!(
            $type,
            stringify!($type),
            |number: Number| (!matches!(number, Number::Complex(..))).then(|| number.parts().0 as $type),
            $type::to_le_bytes,
            |number| Output::Number(Number::Real(f64::from(number)))
        );
        element!(
            Complex<$type>,
            $complex,
            |z: Number| Some(Complex::new(z.parts().0 as $type, z.parts().1 as $type)),
            |z| [z.re, z.im].into_iter().flat_map($type::to_le_bytes),
            |z: Self| Output::Number(Number::Complex(z.re.into(), z.im.into()))
        );
    )+};
}
floats!(f32 "complex64", f64 "complex128");

impl<T: Element, S: ndarray::Data<Elem = T>, D: Dimension + 'static> Returned for ArrayBase<S, D> {
    fn data(&self) -> Data {
        Data::Array(T::encode(self.shape(), &mut self.iter().copied()))
    }

    fn hand_over(self, outputs: &mut Sink<Output>) {
        let mut array = self.into_owned();
        let first = array.as_mut_ptr().cast();
        let strides = array.strides().iter().map(|stride| stride * size_of::<T>() as isize);
        let layout = Layout::new(T::DTYPE, first, array.shape(), strides);
        let (owner, _) = Owner::new(array);
        outputs.push(Output::Array(layout, owner));
    }
}

impl<T: Element> Returned for Vec<T> {
    fn data(&self) -> Data {
        Data::Array(T::encode(&[self.len()], &mut self.iter().copied()))
    }

    fn hand_over(self, outputs: &mut Sink<Output>) {
        Array1::from(self).hand_over(outputs);
    }
}

impl<T: Returned, E: Display> Returned for Result<T, E> {
    fn data(&self) -> Data {
        self.as_ref().map_or_else(|error| returned_err(error), T::data)
    }

    fn hand_over(self, outputs: &mut Sink<Output>) {
        self.unwrap_or_else(|error| returned_err(&error)).hand_over(outputs);
    }
}

impl Returned for () {
    fn data(&self) -> Data {
        Data::Nothing
    }

    fn hand_over(self, outputs: &mut Sink<Output>) {
        outputs.push(Output::Nothing);
    }
}

macro_rules! tuples {
    ($(($($type:ident $index:tt)*))+) => {$(
        impl<$($type: Returned),*> Returned for ($($type,)*) {
            fn data(&self) -> Data {
                Data::Tuple(vec![$(self.$index.data()),*])
            }

            fn hand_over(self, outputs: &mut Sink<Output>) {
                outputs.push(Output::Tuple([$($index),*].len()));
                $(self.$index.hand_over(outputs);)*
            }
        }
    )+};
}
tuples!((A 0) (A 0 B 1) (A 0 B 1 C 2) (A 0 B 1 C 2 D 3) (A 0 B 1 C 2 D 3 E 4));
tuples!((A 0 B 1 C 2 D 3 E 4 F 5) (A 0 B 1 C 2 D 3 E 4 F 5 G 6) (A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7));
