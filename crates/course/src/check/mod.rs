//! Decides a verdict. `folder` checks an answer to an exercise with an `exercise.toml`, and `own`
//! compares a function with a user's own loop. The other files are what those two share.

pub mod costs;
pub mod finding;
pub mod folder;
pub mod growth;
pub mod mismatch;
pub mod own;
pub mod pairs;
pub mod pattern;
pub mod plan;

use crate::data::Named;
use pairs::Part;

/// Whether a call has an axis of length 1. That fits any other, and so hides mistakes about shapes.
fn hides_shapes(inputs: &[Named], expected: &[Part]) -> bool {
    let mut hides = false;
    for data in inputs.iter().map(|input| &input.data).chain(expected.iter().map(|part| &part.data))
    {
        data.walk("", &mut |_, data| {
            hides |= data.as_array().is_some_and(|value| value.shape.iter().any(|&side| side <= 1));
        });
    }
    hides
}

/// Chooses the failure to report: the first on a plain input, or else the very first.
struct PlainFirst<T>(Option<T>);

impl<T> Default for PlainFirst<T> {
    fn default() -> Self {
        PlainFirst(None)
    }
}

impl<T> PlainFirst<T> {
    /// Says whether the choice is made.
    fn offer(&mut self, failure: T, is_plain: bool) -> bool {
        if is_plain || self.0.is_none() {
            self.0 = Some(failure);
        }
        is_plain
    }

    fn best(self) -> Option<T> {
        self.0
    }
}
