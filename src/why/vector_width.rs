//! What are wider vectors worth, when the data is in the fastest cache?

use super::{Experiment, both_in, race};
use crate::methods::simd::{InstructionSet, Kernel, Word};

fn before(counts: &mut [u8], cells: &[u8]) {
    InstructionSet::BASELINE.run(Add { counts, cells });
}

fn after(counts: &mut [u8], cells: &[u8]) {
    InstructionSet::widest().run(Add { counts, cells });
}

/// One plain loop, which is compiled once for each instruction set.
struct Add<'a> {
    counts: &'a mut [u8],
    cells: &'a [u8],
}

impl Kernel for Add<'_> {
    #[inline(always)]
    fn run<W: Word>(self) {
        for (count, &cell) in self.counts.iter_mut().zip(self.cells) {
            *count = count.wrapping_add(cell);
        }
    }
}

/// Starts on a cache line, so that every run meets the same alignment.
#[derive(PartialEq)]
#[repr(align(64))]
struct Aligned([u8; 8192]);

pub const EXPERIMENT: Experiment = Experiment {
    name: "vector-width",
    change: "this CPU's widest vectors",
    input: "a loop that adds one array of 8192 bytes to another, 10,000 times",
    functions: both_in(include_str!("vector_width.rs")),
    if_faster: "A normal build may use only the instructions that every CPU of its family has, and \
        their vectors hold 16 bytes. The same loop, compiled for this CPU, does more bytes \
        in each instruction.",
    if_same: "This CPU has no vectors wider than those of a normal build, or they are no faster. \
        Most Arm CPUs have 16 bytes only.",
    race: |clock| {
        let cells = Aligned(std::array::from_fn(|index| index as u8));
        race::equal(clock, before as fn(&mut [u8], &[u8]), after, |add| {
            let mut counts = Aligned([0; 8192]);
            (0..10_000).for_each(|_| add(&mut counts.0, &cells.0));
            counts
        })
    },
};
