//! An input of a check. The function gets a copy, made in safe code.

use std::any::{Any, type_name};

use ndarray::{Array, ArrayView, ArrayViewMut, Dimension, Ix1, ShapeBuilder};

use super::argument::{Argument, Lender};
use super::panics::misfit;
use super::value::{Data, Element, Returned, Value};

/// One input, and the array that was made from it if the function only borrows that.
pub struct Slot<'a> {
    given: &'a Value,
    name: &'static str,
    lent: Option<Box<dyn Lent>>,
}

trait Lent: Any {
    /// Its value, unless that is still the one that the slot was given.
    fn changed(&self, slot: &Slot) -> Data;
}

impl<T: Element, D: Dimension + 'static> Lent for Array<T, D> {
    fn changed(&self, slot: &Slot) -> Data {
        let now = self.data();
        if now == slot.row_by_row::<T, D>().data() { Data::Nothing } else { now }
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

    pub(crate) fn changed(&self) -> Data {
        self.lent.as_ref().map_or(Data::Nothing, |lent| lent.changed(self))
    }

    fn elements<T: Element>(&self, axes: Option<usize>) -> Vec<T> {
        let Slot { name, given: Value { dtype, shape, .. }, .. } = self;
        if let Some(axes) = axes.filter(|&axes| axes != shape.len()) {
            misfit(
                name,
                format!("has shape {shape:?}, but your function takes one with ndim = {axes}"),
            );
        }
        T::decode(self.given).unwrap_or_else(|number| {
            let (number, wanted) = (number.parts().0, type_name::<T>());
            misfit(
                name,
                format!("is {dtype}, and holds {number:?}. That does not fit your {wanted}"),
            )
        })
    }

    fn row_by_row<T: Element, D: Dimension>(&self) -> Array<T, D> {
        let elements = self.elements(D::NDIM);
        let mut shape = D::zeros(self.given.shape.len());
        self.given.shape.iter().enumerate().for_each(|(axis, &side)| shape[axis] = side);
        Array::from_shape_vec(shape, elements).expect("a full array")
    }

    /// The input, in the memory order that it has in Python.
    fn array<T: Element, D: Dimension>(&self) -> Array<T, D> {
        let (rows, wanted) = (self.row_by_row::<T, D>(), &self.given.strides);
        let Some(&filler) = rows.first().filter(|_| !wanted.is_empty() && wanted != rows.strides())
        else {
            return rows;
        };
        let (mut strides, mut length) = (rows.raw_dim(), 1);
        for (axis, (&stride, &side)) in wanted.iter().zip(rows.shape()).enumerate() {
            // This is how ndarray takes a stride that runs backwards.
            strides[axis] = stride as usize;
            length += stride.unsigned_abs() * (side - 1);
        }
        // An array cannot own cells that overlap, such as those of a sliding window.
        let Ok(mut array) =
            Array::from_shape_vec(rows.raw_dim().strides(strides), vec![filler; length])
        else {
            return rows;
        };
        array.iter_mut().zip(&rows).for_each(|(cell, &value)| *cell = value);
        array
    }

    fn keep<L: Lent>(&mut self, array: L) -> &mut L {
        let kept: &mut dyn Any = &mut **self.lent.insert(Box::new(array));
        kept.downcast_mut().expect("it was just put there")
    }
}

impl Lender for Slot<'_> {
    fn number<T: Element>(&mut self) -> T {
        self.elements(Some(0))[0]
    }

    fn owned<T: Element, D: Dimension + 'static>(&mut self) -> Array<T, D> {
        self.array()
    }

    fn vector<T: Element>(&mut self) -> Vec<T> {
        self.elements(Some(1))
    }

    fn owned_mut<T: Element, D: Dimension + 'static>(&mut self) -> &mut Array<T, D> {
        self.keep(self.array())
    }

    fn view_mut<T: Element, D: Dimension + 'static>(&mut self) -> &mut ArrayViewMut<'_, T, D> {
        Box::leak(Box::new(self.owned_mut().view_mut()))
    }

    fn slice_mut<T: Element>(&mut self) -> &mut [T] {
        self.keep(self.row_by_row::<T, Ix1>()).as_slice_mut().expect("it has no gaps")
    }

    fn owned_ref<T: Element, D: Dimension + 'static>(&mut self) -> &Array<T, D> {
        self.owned_mut()
    }

    fn view<T: Element, D: Dimension + 'static>(&mut self) -> &ArrayView<'_, T, D> {
        Box::leak(Box::new(self.owned_mut().view()))
    }

    fn slice<T: Element>(&mut self) -> &[T] {
        self.slice_mut()
    }
}
