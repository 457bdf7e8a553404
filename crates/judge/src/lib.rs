//! `veclife check` and `veclife grade`: judging programs that solve the problem.
//!
//! `exam` decides and `report` words the result. Only `check` and `grade` start programs and print.
//! The family of mistakes is the crate in the folder `mistakes`.

pub mod check;
mod exam;
mod function;
pub mod grade;
mod report;

use ndarray::Array2;
use veclife_mistakes::Case;

/// Where the right answers come from.
#[derive(Clone, Copy)]
pub struct Life {
    /// A case's field after its `k` generations.
    pub evolve: fn(&Case) -> Array2<u8>,
    /// The field called `example-1`, `example-2` or `landscape`.
    pub demo: fn(&str) -> Array2<u8>,
}

impl Life {
    fn answer(self, case: &Case) -> i64 {
        Case { field: (self.evolve)(case), k: 0 }.population() as i64
    }
}
