//! The causes of a gain, and their controls: a run with a cause taken away must lose the gain.

use ndarray::Array2;
use veclife_common::named::named_enum;

use crate::tools::timing::Clock;
use crate::{Field, ReadOptions, demos};

named_enum! {
    /// A mechanism that makes one function faster than another.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub enum Cause as "a cause" {
        /// One instruction works on several values
        Vectors => "vectors",
        /// The data is still near the CPU when it is needed
        Cache => "cache",
        /// The CPU has fewer branches to guess, and so fewer wrong guesses
        Branches => "branches",
        /// Fewer instructions wait for the result of another
        Waiting => "waiting",
        /// There are fewer instructions for each value
        LessWork => "less-work",
        /// Several cores work at once
        Threads => "threads",
    }
}

/// How an experiment is run.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub clock: Clock<'a>,
    /// Other data can take away the cache, branches and waiting. notebooks/controls.py takes away
    /// the other causes from outside.
    pub without: &'a [Cause],
}

impl Trial<'_> {
    pub fn lacks(self, cause: Cause) -> bool {
        self.without.contains(&cause)
    }

    /// The `usual` size, or for the control one that fits in the first cache.
    pub fn size<T>(self, usual: T, in_cache: T) -> T {
        if self.lacks(Cause::Cache) { in_cache } else { usual }
    }

    /// A field that is half alive. For the control it is empty, so each branch goes one way.
    pub fn field(self, (h, w): (usize, usize)) -> Field {
        if self.lacks(Cause::Branches) {
            return Field::from_padded(Array2::from_shape_simple_fn((h + 2, w + 2), || 0));
        }
        demos::soup((h, w), 0, &ReadOptions::default()).expect("the size is within the limit").field
    }
}
