//! The ladder: one file a rung, and the ways to call them.

pub(crate) mod bits;
mod fused;
pub mod in_place;
mod loops;
mod rows;
pub(crate) mod simd;
pub mod slices;

use std::mem;

use ndarray::{Array2, ArrayViewMut2};

use crate::field::ensure_cells;
use crate::named::{Named, named_enum};
use crate::{Error, Field};
use bits::plan::Plan;
use simd::InstructionSet;

named_enum! {
    /// A way to compute generations. All give the same field; each changes one idea.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum Method as "a method" {
        /// A double loop, two buffers and a dead border
        Loops => "loops",
        /// One buffer: bit 0 is now, bit 1 is next, then a shift
        InPlace => "in-place",
        /// The walkthrough: eight views summed, one Zip
        #[default]
        Slices => "slices",
        /// The double loop over row slices, which the compiler vectorises
        Rows => "rows",
        /// Shared partial sums, in bands that stay in cache
        Fused => "fused",
        /// One bit a cell, the widest vectors, all cores
        Bits => "bits",
    }
}

impl Method {
    /// Every method, in the order of the ladder.
    pub const ALL: &[Method] = Method::VARIANTS;
}

/// How [`Field::evolve_with`] does its work.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct EvolveOptions {
    method: Method,
    threads: usize,
}

impl EvolveOptions {
    /// The method to use. The default is [`Method::Slices`].
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// The most threads to use; 0, the default, means one for each core.
    /// Single-threaded methods ignore it.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The instruction set and the number of threads that a run of this size would use.
    pub(crate) fn resources(self, size: (usize, usize), k: usize) -> (&'static str, usize) {
        match self.method {
            Method::Loops | Method::InPlace => ("scalar", 1),
            Method::Slices | Method::Rows => (InstructionSet::BASELINE.name(), 1),
            Method::Fused => (InstructionSet::widest().name(), 1),
            Method::Bits => {
                let plan = Plan::new(size, k, self.threads);
                (plan.set.name(), plan.threads)
            }
        }
    }
}

/// Is told how many generations are done, between generations.
pub type Progress<'a> = &'a (dyn Fn(usize) + Sync);

impl Field {
    /// Advances one generation, by the eight slices.
    pub fn step(&mut self) {
        slices::step(self.padded_mut());
    }

    /// Advances `k` generations, by the eight slices.
    pub fn evolve(&mut self, k: usize) {
        let padded = self.padded_mut();
        for _ in 0..k {
            slices::step(padded);
        }
    }

    /// Advances `k` generations, by the method that `options` names.
    pub fn evolve_with(&mut self, k: usize, options: EvolveOptions) {
        self.evolve_reporting(k, options, &|_| {});
    }

    pub(crate) fn evolve_reporting(
        &mut self,
        k: usize,
        options: EvolveOptions,
        progress: Progress,
    ) {
        if k == 0 || self.cells().is_empty() {
            return;
        }
        match options.method {
            Method::Loops => with_two_buffers(self.padded_mut(), k, progress, loops::step),
            Method::InPlace => repeat(k, progress, || in_place::step(self.cells_mut())),
            Method::Slices => repeat(k, progress, || self.step()),
            Method::Rows => with_two_buffers(self.padded_mut(), k, progress, rows::step),
            Method::Fused => {
                fused::evolve(self.padded_mut(), k, InstructionSet::widest(), progress)
            }
            Method::Bits => {
                let plan = Plan::new(self.dim(), k, options.threads);
                bits::evolve(self.cells_mut(), k, &plan, progress);
            }
        }
    }
}

/// Advances the caller's own board one generation, with no border and no allocation.
///
/// The view may be in any memory order, and may be empty.
///
/// ```
/// use veclife::ndarray::array;
///
/// let mut board = array![[0, 1, 0], [0, 1, 0], [0, 1, 0]];
/// veclife::step_in_place(board.view_mut())?;
/// assert_eq!(board, array![[0, 0, 0], [1, 1, 1], [0, 0, 0]]);
/// # Ok::<(), veclife::Error>(())
/// ```
///
/// # Errors
/// [`Error::NotACell`] for a value above 1. Nothing has been written then.
pub fn step_in_place(board: ArrayViewMut2<u8>) -> Result<(), Error> {
    if !board.is_empty() {
        ensure_cells(board.view())?;
        in_place::step(board);
    }
    Ok(())
}

fn repeat(k: usize, progress: Progress, mut step: impl FnMut()) {
    for done in 1..=k {
        step();
        progress(done);
    }
}

/// Runs a step that reads one buffer and writes the other. Swapping them copies no cells.
fn with_two_buffers(
    old: &mut Array2<u8>,
    k: usize,
    progress: Progress,
    step: fn(&Array2<u8>, &mut Array2<u8>),
) {
    let mut new = Array2::zeros(old.dim());
    repeat(k, progress, || {
        step(old, &mut new);
        mem::swap(old, &mut new);
    });
}
