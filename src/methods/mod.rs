//! The ladder: one file for each rung, and the ways to call them. The default rung is ../slices.rs.
//!
//! After `rows` the ladder has two branches: `fused` keeps bytes, and `words` and `bits` use bits.

pub(crate) mod bits;
pub(crate) mod fused;
pub mod in_place;
pub(crate) mod loops;
pub(crate) mod rows;
pub(crate) mod run;
pub(crate) mod simd;
pub(crate) mod words;

use std::mem;

use ndarray::{Array2, ArrayViewMut2};
use veclife_common::named::{Named, named_enum};
use veclife_formats::{ensure_cells, ensure_room};

use crate::{Error, Field, slices};
use bits::plan::Plan;
use run::Run;
use simd::InstructionSet;

named_enum! {
    /// A way to compute generations. All give the same field.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum Method as "a method" or Error::Invalid {
        /// A double loop, two buffers and a dead border
        Loops => "loops",
        /// One buffer: bit 0 is now, bit 1 is next, then a shift
        InPlace => "in-place",
        /// The walkthrough: eight views summed, one Zip
        #[default]
        Slices => "slices",
        /// The double loop with no branch in it, which the compiler vectorises
        Rows => "rows",
        /// From rows, still in bytes: shared sums, long passes, the widest vectors
        Fused => "fused",
        /// From rows, another way: one bit per cell, added with logic gates
        Words => "words",
        /// From words: folded, in cache, with the widest vectors and threads
        Bits => "bits",
    }
}

impl Method {
    /// Every method, in the order of the ladder. That is not the order of speed: `Fused` and
    /// `Words` are two branches, which both start from `Rows`.
    pub const ALL: &[Method] = Method::VARIANTS;

    /// The rung that this one changes.
    pub(crate) fn starts_from(self) -> Option<Method> {
        match self {
            Method::Loops => None,
            Method::InPlace | Method::Slices | Method::Rows => Some(Method::Loops),
            Method::Fused | Method::Words => Some(Method::Rows),
            Method::Bits => Some(Method::Words),
        }
    }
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

    /// About how much memory the method asks for, beside the field.
    fn scratch_bytes(self, (h, w): (usize, usize), k: usize) -> u128 {
        let (rows, columns) = (h as u128 + 2, w as u128 + 2);
        match self.method {
            _ if h == 0 || w == 0 => 0,
            Method::InPlace => 0,
            Method::Loops | Method::Slices | Method::Rows => rows * columns,
            Method::Fused => rows.min(2 * fused::GENERATIONS_PER_PASS as u128) * (columns + 64),
            Method::Words => 2 * 8 * rows * (columns / 64 + 3),
            Method::Bits => Plan::new((h, w), k, self.threads).bytes(),
        }
    }

    /// The instruction set and the number of threads that a run of this size would use.
    pub(crate) fn resources(self, size: (usize, usize), k: usize) -> (&'static str, usize) {
        match self.method {
            Method::Loops | Method::InPlace => ("scalar", 1),
            Method::Slices | Method::Rows | Method::Words => (InstructionSet::BASELINE.name(), 1),
            Method::Fused => (InstructionSet::widest_within(size.1).name(), 1),
            Method::Bits => {
                let plan = Plan::new(size, k, self.threads);
                (plan.set.name(), plan.threads)
            }
        }
    }
}

/// Is told how many generations are done, and answers whether to go on.
pub type KeepGoing<'a> = &'a mut dyn FnMut(usize) -> bool;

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
        self.evolve_while(k, options, &mut |_| true);
    }

    /// Like [`evolve_with`](Self::evolve_with), for long runs and large fields.
    ///
    /// Every few generations, `keep_going` is called on this thread with the number done so far.
    /// If it answers `false`, the field stays at that generation.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`] if there is no room for the method's own arrays. The field has not
    /// changed then.
    pub fn try_evolve(
        &mut self,
        k: usize,
        options: EvolveOptions,
        mut keep_going: impl FnMut(usize) -> bool,
    ) -> Result<(), Error> {
        if k > 0 {
            ensure_room(options.scratch_bytes(self.dim(), k))?;
        }
        self.evolve_while(k, options, &mut keep_going);
        Ok(())
    }

    pub(crate) fn evolve_while(&mut self, k: usize, options: EvolveOptions, keep_going: KeepGoing) {
        if k > 0 {
            let mut run = Run::new(self, options, k);
            run.advance(k, keep_going);
            run.unpack();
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

fn repeat(k: usize, keep_going: KeepGoing, mut step: impl FnMut()) {
    for done in 1..=k {
        step();
        if !keep_going(done) {
            break;
        }
    }
}

/// Runs a step that reads one buffer and writes the other. Swapping them copies no cells.
pub(crate) fn with_two_buffers<T: Clone + Default>(
    old: &mut Array2<T>,
    k: usize,
    keep_going: KeepGoing,
    step: impl Fn(&Array2<T>, &mut Array2<T>),
) {
    let mut new = Array2::from_elem(old.dim(), T::default());
    repeat(k, keep_going, || {
        step(old, &mut new);
        mem::swap(old, &mut new);
    });
}
