//! Gives a function each input in the form that its signature asks for.

use ndarray::{Array, ArrayRef, ArrayView, ArrayViewMut, Dimension, Ix1};

use super::boundary::{Axes, Wanted, WantedArray};
use super::value::Element;

/// Has one input, and gives it in any one form. A check has a `Slot`, and a port has a `Borrowed`.
pub trait Lender {
    fn number<T: Element>(&mut self) -> T;
    fn owned<T: Element, D: Dimension + 'static>(&mut self) -> Array<T, D>;
    fn owned_ref<T: Element, D: Dimension + 'static>(&mut self) -> &Array<T, D>;
    fn owned_mut<T: Element, D: Dimension + 'static>(&mut self) -> &mut Array<T, D>;
    fn view<T: Element, D: Dimension + 'static>(&mut self) -> &ArrayView<'_, T, D>;
    fn view_mut<T: Element, D: Dimension + 'static>(&mut self) -> &mut ArrayViewMut<'_, T, D>;
    fn vector<T: Element>(&mut self) -> Vec<T>;
    fn slice<T: Element>(&mut self) -> &[T];
    fn slice_mut<T: Element>(&mut self) -> &mut [T];
}

/// What a function may take.
#[diagnostic::on_unimplemented(message = "the check cannot pass an input as `{Self}`")]
pub trait Argument<'a> {
    /// What Python must give for it.
    const WANTED: Wanted;

    /// Converts the input.
    fn take(lender: &'a mut impl Lender) -> Self;
}

const fn read<T: Element, D: Dimension>() -> Wanted {
    array::<T, D>(false)
}

const fn written<T: Element, D: Dimension>() -> Wanted {
    array::<T, D>(true)
}

const fn array<T: Element, D: Dimension>(is_written: bool) -> Wanted {
    let axes = match D::NDIM {
        Some(axes) => Axes::Exactly(axes),
        None => Axes::Any,
    };
    Wanted::Array(WantedArray { dtype: T::DTYPE, axes, is_written })
}

macro_rules! arguments {
    ($(<$($axes:ident)?> $type:ty, $wanted:expr, |$lender:ident| $made:expr;)+) => {$(
        impl<'a, T: Element $(, $axes: Dimension + 'static)?> Argument<'a> for $type {
            const WANTED: Wanted = $wanted;

            fn take($lender: &'a mut impl Lender) -> Self {
                $made
            }
        }
    )+};
}
arguments! {
    <D> Array<T, D>, read::<T, D>(), |lender| lender.owned();
    <D> &'a Array<T, D>, read::<T, D>(), |lender| lender.owned_ref();
    <D> &'a mut Array<T, D>, written::<T, D>(), |lender| lender.owned_mut();
    <D> &'a ArrayRef<T, D>, read::<T, D>(), |lender| lender.view::<T, D>();
    <D> &'a mut ArrayRef<T, D>, written::<T, D>(), |lender| lender.view_mut::<T, D>();
    <D> ArrayView<'a, T, D>, read::<T, D>(), |lender| lender.view().view();
    <D> ArrayViewMut<'a, T, D>, written::<T, D>(), |lender| lender.view_mut().view_mut();
    <D> &'a ArrayView<'a, T, D>, read::<T, D>(), |lender| lender.view();
    <D> &'a mut ArrayViewMut<'a, T, D>, written::<T, D>(), |lender| lender.view_mut();
    <> Vec<T>, read::<T, Ix1>(), |lender| lender.vector();
    <> &'a [T], read::<T, Ix1>(), |lender| lender.slice();
    <> &'a mut [T], written::<T, Ix1>(), |lender| lender.slice_mut();
}
