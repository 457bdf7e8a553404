//! An input of a port that Python calls. The function gets numpy's own memory where it can.
//!
//! slot.rs is the safe twin of this file.

use std::any::{Any, type_name};
use std::ptr::NonNull;

use ndarray::{
    Array, ArrayView, ArrayViewMut, Axis, Dimension, Ix1, RawArrayViewMut, ShapeBuilder,
};

use super::argument::Lender;
use super::boundary::{Given, Input, Layout, Owner};
use super::number::Number;
use super::panics::misfit;
use super::value::Element;

/// One input, and what the function borrows of it.
pub struct Borrowed<'a> {
    input: &'a Input<'a>,
    /// A view or a copy that the function has a reference to.
    kept: Option<Owner>,
    /// A copy that the function changes, and what writes it back.
    changed: Option<(Box<dyn Any>, WriteBack)>,
}

type WriteBack = fn(&dyn Any, &Borrowed);

impl<'a> Borrowed<'a> {
    /// # Safety
    ///
    /// The input is as `boundary::Call` describes, and is taken once, as it was wanted.
    pub(crate) unsafe fn new(input: &'a Input<'a>) -> Self {
        Borrowed { input, kept: None, changed: None }
    }

    /// Ends the call for this input.
    pub(crate) fn write_back(&self) {
        if let Some((copy, write_back)) = &self.changed {
            write_back(&**copy, self);
        }
    }

    fn misfit(&self, why: String) -> ! {
        misfit(self.input.name.as_str(), why)
    }

    fn cells<T: Element, D: Dimension>(&self) -> RawArrayViewMut<T, D> {
        let Given::Array(layout) = &self.input.given else { unreachable!("an array was wanted") };
        assert!(layout.dtype == T::DTYPE);
        // SAFETY: `new` was promised an array of this type.
        let cells = unsafe { raw_view::<T, D>(layout) };
        if T::DTYPE == bool::DTYPE {
            // SAFETY: the cells are alive, and any byte is a `u8`.
            let bytes = unsafe { cells.clone().cast::<u8>().deref_into_view() };
            // numpy takes any byte but 0 for true, and Pillow makes such arrays.
            if bytes.fold(0, |bits, byte| bits | byte) > 1 {
                let cure = format!("Pass `{}.view(np.uint8) != 0`", self.input.name.as_str());
                self.misfit(format!("holds a bool whose byte is not 0 or 1. {cure}"));
            }
        }
        cells
    }

    /// The caller ends its use of the view before the call ends.
    fn reader<T: Element, D: Dimension>(&self) -> ArrayView<'static, T, D> {
        // SAFETY: during the call the cells are alive, and no other input writes to them.
        unsafe { self.cells().deref_into_view() }
    }

    /// As `reader`, but only for an input that was wanted for writing.
    fn writer<T: Element, D: Dimension>(&self) -> ArrayViewMut<'static, T, D> {
        // SAFETY: such an input is writable, and each of its cells is reached in only one way.
        unsafe { self.cells().deref_into_view_mut() }
    }

    fn keep<V: Send + 'static>(&mut self, value: V) -> *mut V {
        let (owner, address) = Owner::new(value);
        self.kept = Some(owner);
        address
    }

    fn copy_to_change<T: Element, D: Dimension + 'static>(
        &mut self,
        copy: Array<T, D>,
    ) -> &mut Array<T, D> {
        let (copy, _) = self.changed.insert((Box::new(copy), write_back::<T, D>));
        copy.downcast_mut().expect("it was just put there")
    }
}

fn write_back<T: Element, D: Dimension + 'static>(copy: &dyn Any, input: &Borrowed) {
    let copy: &Array<T, D> = copy.downcast_ref().expect("the two were stored together");
    let mut cells = input.writer::<T, D>();
    if copy.shape() != cells.shape() {
        let (before, after) = (cells.shape(), copy.shape());
        input.misfit(format!("has shape {before:?}, which cannot be changed to {after:?}"));
    }
    cells.assign(copy);
}

/// # Safety
///
/// The layout is that of a live, aligned array of `T`, whose strides are whole elements.
unsafe fn raw_view<T, D: Dimension>(layout: &Layout) -> RawArrayViewMut<T, D> {
    let (mut shape, mut strides) = (D::zeros(layout.shape().len()), D::zeros(layout.shape().len()));
    layout.shape().iter().enumerate().for_each(|(axis, &side)| shape[axis] = side);
    if layout.shape().contains(&0) {
        // SAFETY: the strides of an empty array are all 0, so the pointer never moves.
        return unsafe { RawArrayViewMut::from_shape_ptr(shape, NonNull::dangling().as_ptr()) };
    }
    // ndarray starts from the lowest address, and then turns the axes that run backwards.
    let mut lowest = layout.first;
    for (axis, &stride) in layout.strides().iter().enumerate() {
        strides[axis] = stride.unsigned_abs() / size_of::<T>();
        lowest = lowest.wrapping_offset(stride.min(0) * (shape[axis] as isize - 1));
    }
    // SAFETY: from there, these strides reach exactly the cells of the array.
    let mut view =
        unsafe { RawArrayViewMut::from_shape_ptr(shape.strides(strides), lowest.cast()) };
    for (axis, _) in layout.strides().iter().enumerate().filter(|&(_, &stride)| stride < 0) {
        view.invert_axis(Axis(axis));
    }
    view
}

impl Lender for Borrowed<'_> {
    fn number<T: Element>(&mut self) -> T {
        let Given::Number(number) = self.input.given else { unreachable!("a number was wanted") };
        T::from_number(number).unwrap_or_else(|| {
            let found = match number {
                Number::Whole(number) => number.to_string(),
                Number::Real(number) => format!("{number:?}"),
                Number::Complex(..) => "complex".into(),
            };
            self.misfit(format!("is {found}. That does not fit your {}", type_name::<T>()))
        })
    }

    fn owned<T: Element, D: Dimension + 'static>(&mut self) -> Array<T, D> {
        self.reader().to_owned()
    }

    fn owned_ref<T: Element, D: Dimension + 'static>(&mut self) -> &Array<T, D> {
        let copy = self.owned();
        // SAFETY: what is kept stays as long as `self` is borrowed.
        unsafe { &*self.keep(copy) }
    }

    fn owned_mut<T: Element, D: Dimension + 'static>(&mut self) -> &mut Array<T, D> {
        let copy = self.owned();
        self.copy_to_change(copy)
    }

    fn view<T: Element, D: Dimension + 'static>(&mut self) -> &ArrayView<'_, T, D> {
        // SAFETY: as in `owned_ref`. The cast only shortens the view's lifetime to that borrow.
        unsafe { &*self.keep(self.reader::<T, D>()).cast() }
    }

    fn view_mut<T: Element, D: Dimension + 'static>(&mut self) -> &mut ArrayViewMut<'_, T, D> {
        // SAFETY: as in `view`. Afterwards the view is only dropped, which reads no cell.
        unsafe { &mut *self.keep(self.writer::<T, D>()).cast() }
    }

    fn vector<T: Element>(&mut self) -> Vec<T> {
        self.reader::<T, Ix1>().to_vec()
    }

    fn slice<T: Element>(&mut self) -> &[T] {
        self.reader::<T, Ix1>().to_slice().unwrap_or_else(|| {
            let copy = self.vector();
            // SAFETY: as in `owned_ref`.
            unsafe { &*self.keep(copy) }
        })
    }

    fn slice_mut<T: Element>(&mut self) -> &mut [T] {
        self.writer::<T, Ix1>().into_slice().unwrap_or_else(|| {
            let copy = Array::from_vec(self.vector());
            self.copy_to_change(copy).as_slice_mut().expect("it has no gaps")
        })
    }
}
