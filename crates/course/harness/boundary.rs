//! What passes between Python's module and a port's library. Both have this file.
//!
//! Two different compilers may have built them, so every type has C's layout.

use std::ffi::c_void;

use super::number::Number;

/// numpy 1 allows no more.
pub const MOST_AXES: usize = 32;

/// The library's `veclife_describe`. It gives the function's parameters, as one tuple.
pub type Describe = extern "C" fn(Sink<'_, Wanted>);

/// The library's `veclife_call`.
///
/// It needs one input for each number and array that `Describe` gave, in that order. Each array
/// must be as it was wanted, aligned, and alive for the whole call. One that is written must be
/// writable, and must share no memory with itself or with another.
pub type Call = unsafe extern "C" fn(*const Input<'_>, usize, Sink<'_, Output>);

/// An element type, as numpy's letter for its kind and its size in bytes.
#[repr(C)]
#[derive(Clone, Copy, PartialEq)]
pub struct Dtype {
    pub kind: u8,
    pub width: usize,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub enum Wanted {
    Number,
    Array(WantedArray),
    /// Its parts follow it.
    Tuple(usize),
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct WantedArray {
    pub dtype: Dtype,
    pub axes: Axes,
    pub is_written: bool,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub enum Axes {
    Any,
    Exactly(usize),
}

/// Where the cells of an array are.
#[repr(C)]
pub struct Layout {
    pub dtype: Dtype,
    /// The cell whose indices are all 0.
    pub first: *mut u8,
    axes: usize,
    shape: [usize; MOST_AXES],
    strides: [isize; MOST_AXES],
}

impl Layout {
    /// It panics if there are more than `MOST_AXES`.
    pub fn new(
        dtype: Dtype,
        first: *mut u8,
        shape: &[usize],
        strides: impl Iterator<Item = isize>,
    ) -> Layout {
        let axes = shape.len();
        assert!(axes <= MOST_AXES, "an array may have at most {MOST_AXES} axes");
        let mut layout =
            Layout { dtype, first, axes, shape: [0; MOST_AXES], strides: [0; MOST_AXES] };
        layout.shape[..axes].copy_from_slice(shape);
        layout.strides.iter_mut().zip(strides).for_each(|(ours, stride)| *ours = stride);
        layout
    }

    pub fn shape(&self) -> &[usize] {
        &self.shape[..self.axes]
    }

    /// In bytes.
    pub fn strides(&self) -> &[isize] {
        &self.strides[..self.axes]
    }
}

#[repr(C)]
pub struct Input<'a> {
    /// What messages call it.
    pub name: Text<'a>,
    pub given: Given,
}

#[repr(C)]
#[allow(clippy::large_enum_variant, reason = "a box would cost time in every call")]
pub enum Given {
    Number(Number),
    Array(Layout),
}

/// One part of the result. A `Failure` comes last, and replaces all that came before it.
#[repr(C)]
#[allow(clippy::large_enum_variant, reason = "a box would cost time in every call")]
pub enum Output {
    Nothing,
    Truth(bool),
    Number(Number),
    Array(Layout, Owner),
    /// Its parts follow it.
    Tuple(usize),
    /// The text is valid as long as its owner is.
    Failure(Failure, Text<'static>, Owner),
}

#[repr(C)]
#[derive(Clone, Copy)]
pub enum Failure {
    /// An input does not fit its parameter.
    Misfit,
    /// The function returned an `Err`.
    Err,
    Panic,
}

/// A `&str`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Text<'a> {
    start: *const u8,
    length: usize,
    borrow: std::marker::PhantomData<&'a str>,
}

impl<'a> Text<'a> {
    pub fn new(text: &'a str) -> Self {
        Text { start: text.as_ptr(), length: text.len(), borrow: std::marker::PhantomData }
    }

    pub fn as_str(self) -> &'a str {
        // SAFETY: `new` took both fields from a `&'a str`.
        unsafe { str::from_utf8_unchecked(std::slice::from_raw_parts(self.start, self.length)) }
    }
}

/// A `&mut dyn FnMut(T)`.
#[repr(C)]
pub struct Sink<'a, T> {
    receiver: *mut c_void,
    receive: unsafe extern "C" fn(*mut c_void, T),
    borrow: std::marker::PhantomData<&'a mut ()>,
}

impl<'a, T> Sink<'a, T> {
    pub fn new<F: FnMut(T)>(receiver: &'a mut F) -> Self {
        unsafe extern "C" fn receive<T, F: FnMut(T)>(receiver: *mut c_void, item: T) {
            // SAFETY: `push` passes the `&mut F` that `new` was given, which is still borrowed.
            unsafe { (*receiver.cast::<F>())(item) }
        }
        let receiver = std::ptr::from_mut(receiver).cast();
        Sink { receiver, receive: receive::<T, F>, borrow: std::marker::PhantomData }
    }

    pub fn push(&mut self, item: T) {
        // SAFETY: `new` made the two fields for each other.
        unsafe { (self.receive)(self.receiver, item) }
    }
}

/// A `Box` of any type. Whoever drops it, the library that made it frees it.
#[repr(C)]
pub struct Owner {
    value: *mut c_void,
    free: unsafe extern "C" fn(*mut c_void),
}

// SAFETY: `new` takes only what is `Send`, and a shared `Owner` gives no access to it.
unsafe impl Send for Owner {}
// SAFETY: as above.
unsafe impl Sync for Owner {}

impl Owner {
    /// Also gives the value's new address, which is valid until the owner is dropped.
    pub fn new<V: Send + 'static>(value: V) -> (Owner, *mut V) {
        unsafe extern "C" fn free<V>(value: *mut c_void) {
            // SAFETY: `drop` passes the box that `new` made, once.
            drop(unsafe { Box::from_raw(value.cast::<V>()) });
        }
        let value = Box::into_raw(Box::new(value));
        (Owner { value: value.cast(), free: free::<V> }, value)
    }
}

impl Drop for Owner {
    fn drop(&mut self) {
        // SAFETY: `new` made the two fields for each other, and a port is never unloaded.
        unsafe { (self.free)(self.value) }
    }
}
