//! Gives a function each input in the form that its signature asks for.

use std::any::{Any, type_name};
use std::panic::panic_any;

use ndarray::{Array, ArrayRef, ArrayView, ArrayViewMut, Dimension, Ix1};

use super::value::{Element, Returned, Value};

/// Says why an input does not fit its parameter.
pub(crate) struct Misfit(pub String);

/// One input, and the array that was made from it if the function only borrows that.
pub struct Slot<'a> {
    given: &'a Value,
    name: &'static str,
    lent: Option<Box<dyn Lent>>,
}

trait Lent: Any {
    /// Its value, if that is no longer the one that the slot was given.
    fn changed(&self, slot: &Slot) -> Option<Value>;
}

impl<T: Element, D: Dimension + 'static> Lent for Array<T, D> {
    fn changed(&self, slot: &Slot) -> Option<Value> {
        let mut both = Vec::new();
        self.parts(String::new(), &mut both);
        slot.array::<T, D>().parts(String::new(), &mut both);
        (both[0] != both[1]).then(|| both.swap_remove(0).1)
    }
}

impl<'a> Slot<'a> {
    pub(crate) fn new(given: &'a Value) -> Self {
        Slot { given, name: "", lent: None }
    }

    /// The type comes from the function that it is passed to.
    pub fn argument<'s, T: Argument<'s>>(&'s mut self, name: &'static str) -> T {
        self.name = name;
        T::take(self)
    }

    pub(crate) fn changed(&self) -> Option<Value> {
        self.lent.as_ref()?.changed(self)
    }

    pub(crate) fn elements<T: Element>(&self, axes: Option<usize>) -> Vec<T> {
        let Slot { name, given: Value { dtype, shape, .. }, .. } = self;
        let misfit = |text| panic_any(Misfit(format!("`{name}` {text}.")));
        if let Some(axes) = axes.filter(|&axes| axes != shape.len()) {
            misfit(format!("has shape {shape:?}, but your function takes one with ndim = {axes}"));
        }
        T::decode(self.given).unwrap_or_else(|number| {
            let (number, wanted) = (number.parts().0, type_name::<T>());
            misfit(format!("is {dtype}, and holds {number:?}. That does not fit your {wanted}"))
        })
    }

    fn array<T: Element, D: Dimension>(&self) -> Array<T, D> {
        let elements = self.elements(D::NDIM);
        let mut shape = D::zeros(self.given.shape.len());
        self.given.shape.iter().enumerate().for_each(|(axis, &side)| shape[axis] = side);
        Array::from_shape_vec(shape, elements).expect("a full array")
    }

    fn lend<T: Element, D: Dimension + 'static>(&mut self) -> &mut Array<T, D> {
        let array: &mut dyn Any = &mut **self.lent.insert(Box::new(self.array::<T, D>()));
        array.downcast_mut().expect("it was just put there")
    }
}

/// What a function may take.
#[diagnostic::on_unimplemented(message = "the check cannot pass an input as `{Self}`")]
pub trait Argument<'a> {
    /// Converts the input.
    fn take(slot: &'a mut Slot) -> Self;
}

macro_rules! arguments {
    ($(<$($axes:ident)?> $type:ty = |$slot:ident| $made:expr;)+) => {$(
        impl<'a, T: Element $(, $axes: Dimension + 'static)?> Argument<'a> for $type {
            fn take($slot: &'a mut Slot) -> Self {
                $made
            }
        }
    )+};
}
arguments! {
    <D> Array<T, D> = |slot| slot.array();
    <D> &'a Array<T, D> = |slot| slot.lend();
    <D> &'a mut Array<T, D> = |slot| slot.lend();
    <D> &'a ArrayRef<T, D> = |slot| slot.lend::<T, D>();
    <D> &'a mut ArrayRef<T, D> = |slot| slot.lend::<T, D>();
    <D> ArrayView<'a, T, D> = |slot| slot.lend().view();
    <D> ArrayViewMut<'a, T, D> = |slot| slot.lend().view_mut();
    <D> &'a ArrayView<'a, T, D> = |slot| Box::leak(Box::new(slot.lend().view()));
    <D> &'a mut ArrayViewMut<'a, T, D> = |slot| Box::leak(Box::new(slot.lend().view_mut()));
    <> Vec<T> = |slot| slot.elements(Some(1));
    <> &'a [T] = |slot| slot.lend::<T, Ix1>().as_slice().expect("it has no gaps");
    <> &'a mut [T] = |slot| slot.lend::<T, Ix1>().as_slice_mut().expect("it has no gaps");
}
