//! Calls a function for Python, inside Python's process. crates/python/src/port is the other side.

use std::any::Any;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::slice::{self, IterMut};
use std::sync::{Mutex, PoisonError};

use super::argument::Argument;
pub use super::borrowed::Borrowed;
use super::boundary::{Failure, Input, Output, Owner, Sink, Text, Wanted};
use super::panics::{self, Stop};
use super::value::Returned;

/// What the compiler is told to call the folder of the user's modules.
const MODULE_FOLDER: &str = "veclife-modules";

/// An `Argument`, or a tuple of parameters.
#[diagnostic::on_unimplemented(message = "Python cannot pass an argument as `{Self}`")]
pub trait Parameter<'a> {
    /// Says what Python must give for it.
    fn describe(wanted: &mut Sink<Wanted>);

    /// Uses one input for each number and array.
    fn take(inputs: &mut IterMut<'a, Borrowed>) -> Self;
}

#[diagnostic::do_not_recommend]
impl<'a, T: Argument<'a>> Parameter<'a> for T {
    fn describe(wanted: &mut Sink<Wanted>) {
        wanted.push(T::WANTED);
    }

    fn take(inputs: &mut IterMut<'a, Borrowed>) -> Self {
        <T as Argument>::take(inputs.next().expect("Python gives all that was wanted"))
    }
}

/// A function whose parameters are the tuple `P`.
pub trait Function<P> {
    /// What it returns.
    type Result;

    /// Calls it with the parts of the tuple.
    fn call(self, arguments: P) -> Self::Result;
}

/// For tuples of every length, from that of the list down to 0.
macro_rules! tuples {
    () => { tuples!(@one); };
    ($first:ident $($rest:ident)*) => { tuples!(@one $first $($rest)*); tuples!($($rest)*); };
    (@one $($type:ident)*) => {
        #[allow(unused_variables, clippy::unused_unit)]
        impl<'a, $($type: Parameter<'a>),*> Parameter<'a> for ($($type,)*) {
            fn describe(wanted: &mut Sink<Wanted>) {
                wanted.push(Wanted::Tuple(<[&str]>::len(&[$(stringify!($type)),*])));
                $($type::describe(wanted);)*
            }

            fn take(inputs: &mut IterMut<'a, Borrowed>) -> Self {
                ($($type::take(inputs),)*)
            }
        }

        #[allow(non_snake_case)]
        impl<Code: FnOnce($($type),*) -> Out, Out, $($type),*> Function<($($type,)*)> for Code {
            type Result = Out;

            fn call(self, ($($type,)*): ($($type,)*)) -> Out {
                self($($type),*)
            }
        }
    };
}
tuples!(A B C D E F G H I J K L M N O P Q R S T U V W X);

/// The body of `boundary::Describe`, which Python calls once, when it loads the port.
pub fn describe<'a, P: Parameter<'a>>(_: impl Function<P>, mut wanted: Sink<Wanted>) {
    // The library has its own copy of `std`, so this hook is that of no other code.
    panic::set_hook(Box::new(note_place));
    P::describe(&mut wanted);
}

/// Calls the function. It can keep no argument for longer than `inputs` is borrowed.
pub fn call<'a, P: Parameter<'a>, F: Function<P, Result: Returned>>(
    function: F,
    inputs: &'a mut [Borrowed],
    outputs: &mut Sink<Output>,
) {
    function.call(P::take(&mut inputs.iter_mut())).hand_over(outputs);
}

/// The body of `boundary::Call`. `file` is the name of the user's file.
///
/// # Safety
///
/// The inputs are as `boundary::Call` describes, and `work` only gives them to `call`, with the
/// function that was described.
pub unsafe fn guarded(
    file: &str,
    (inputs, count): (*const Input, usize),
    mut outputs: Sink<Output>,
    work: fn(&mut [Borrowed], &mut Sink<Output>),
) {
    // SAFETY: the caller promises this many inputs.
    let inputs = unsafe { slice::from_raw_parts(inputs, count) };
    // SAFETY: the caller promises the same of each.
    let mut inputs = Vec::from_iter(inputs.iter().map(|input| unsafe { Borrowed::new(input) }));
    PLACE_IN_THIS_THREAD.set(None);
    let called = panic::catch_unwind(AssertUnwindSafe(|| work(&mut inputs, &mut outputs)));
    // After a failure too, as a view would have the changes that were made before it.
    let written =
        panic::catch_unwind(AssertUnwindSafe(|| inputs.iter().for_each(Borrowed::write_back)));
    if let Err(payload) = called.and(written) {
        let (failure, message) = explain(payload, file);
        let (owner, message) = Owner::new(message);
        // SAFETY: the text goes together with its owner, and is not used without it.
        outputs.push(Output::Failure(failure, Text::new(unsafe { &*message }), owner));
    }
}

/// A file of the user's, and a line.
type Place = Option<(String, u32)>;

thread_local! {
    static PLACE_IN_THIS_THREAD: Cell<Option<Place>> = const { Cell::new(None) };
}
/// For a panic that rayon has brought from another thread.
static LATEST_PLACE: Mutex<Place> = Mutex::new(None);

fn note_place(panic: &PanicHookInfo) {
    if !panic.payload().is::<Stop>() {
        let is_the_users = |file: &str| panics::is_main_file(file) || file.contains(MODULE_FOLDER);
        let place = panics::place(panic, is_the_users);
        LATEST_PLACE.lock().unwrap_or_else(PoisonError::into_inner).clone_from(&place);
        PLACE_IN_THIS_THREAD.set(Some(place));
    }
}

fn explain(payload: Box<dyn Any + Send>, main_file: &str) -> (Failure, String) {
    let payload = match payload.downcast::<Stop>().map(|stop| *stop) {
        Ok(Stop::Misfit(message)) => return (Failure::Misfit, message),
        Ok(Stop::Err(message)) => return (Failure::Err, message),
        Err(payload) => payload,
    };
    let latest = || LATEST_PLACE.lock().unwrap_or_else(PoisonError::into_inner).clone();
    let place = match PLACE_IN_THIS_THREAD.take().unwrap_or_else(latest) {
        None => main_file.into(),
        Some((file, line)) if panics::is_main_file(&file) => format!("{main_file}:{line}"),
        Some((file, line)) => {
            let module = file.rsplit(MODULE_FOLDER).next().unwrap_or_default();
            format!("{}:{line}", module.trim_start_matches(['/', '\\']))
        }
    };
    (Failure::Panic, format!("{place}: panicked: {}", panics::message(&*payload)))
}
