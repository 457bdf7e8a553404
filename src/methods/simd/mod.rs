//! Choosing vector instructions at run time, so that a plain build uses the CPU it finds.

mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// In bytes. It is a multiple of every word's size.
pub const CACHE_LINE: usize = 64;

/// Some bytes that one instruction works on together.
pub trait Word:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    const BYTES: usize;

    /// Reads the first `BYTES` bytes.
    fn load(bytes: &[u8]) -> Self;

    /// Overwrites the first `BYTES` bytes.
    fn store(self, bytes: &mut [u8]);

    /// Adds byte to byte. No sum is above 255.
    fn plus(self, other: Self) -> Self;

    /// Subtracts byte from byte. No difference is below 0.
    fn minus(self, other: Self) -> Self;

    /// 1 in each byte that holds 3, and 0 in the others. No byte is above 15.
    #[inline(always)]
    fn is_three(self) -> Self {
        // Only 3 becomes 15 here, and only 15 + 1 reaches bit 4.
        let (twelves, ones) = (Self::load(&[12; CACHE_LINE]), Self::load(&[1; CACHE_LINE]));
        (self ^ twelves).plus(ones).shifted_down(4) & ones
    }

    /// Moves every bit down, by less than 8. What enters a byte from above is unspecified.
    fn shifted_down(self, bits: u32) -> Self;

    /// Hints that this byte's cache line will be wanted soon.
    #[inline(always)]
    fn prefetch(_byte: &u8) {}

    /// A gate of three inputs, given both as a truth table and as the result of its formula.
    /// A word uses whichever it has instructions for, and the compiler drops the other.
    #[inline(always)]
    fn gate<const TABLE: i32>(_inputs: [Self; 3], by_formula: Self) -> Self {
        by_formula
    }
}

/// Hints that these bytes will be wanted soon.
#[inline(always)]
pub fn prefetch<W: Word>(bytes: &[u8]) {
    bytes.as_chunks::<CACHE_LINE>().0.iter().for_each(|line| W::prefetch(&line[0]));
}

/// Work that is compiled once for each instruction set. Only what is inlined into `run` gets
/// that set's instructions, hence the `#[inline(always)]` on everything it calls.
pub trait Kernel {
    fn run<W: Word>(self);
}

/// Instructions that this CPU has: only `supported` makes one.
#[derive(Clone, Copy, Debug)]
pub struct InstructionSet(Kind);

#[derive(Clone, Copy, Debug)]
enum Kind {
    #[cfg(target_arch = "x86_64")]
    X86(x86::Extension),
    Baseline,
    U64,
    U8,
    #[cfg(all(test, debug_assertions))]
    Emulated,
}

impl InstructionSet {
    /// What the compiler may assume of any CPU that it builds for.
    pub const BASELINE: InstructionSet = InstructionSet(Kind::Baseline);

    /// Widest first.
    pub fn supported() -> impl Iterator<Item = InstructionSet> {
        let kinds = [Kind::Baseline, Kind::U64, Kind::U8].into_iter();
        #[cfg(target_arch = "x86_64")]
        let kinds = x86::Extension::detected().map(Kind::X86).chain(kinds);
        kinds.map(InstructionSet)
    }

    /// Every path that this CPU can run, and a stand-in for the one that it may not.
    #[cfg(all(test, debug_assertions))]
    pub fn testable() -> impl Iterator<Item = InstructionSet> {
        Self::supported().chain([InstructionSet(Kind::Emulated)])
    }

    pub fn widest() -> InstructionSet {
        Self::widest_within(usize::MAX)
    }

    /// The widest whose word is at most this many bytes.
    pub fn widest_within(bytes: usize) -> InstructionSet {
        Self::supported().find(|set| set.bytes() <= bytes).unwrap_or(InstructionSet(Kind::U8))
    }

    pub fn bytes(self) -> usize {
        self.describe().1
    }

    pub fn name(self) -> &'static str {
        self.describe().0
    }

    fn describe(self) -> (&'static str, usize) {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Kind::X86(extension) => extension.describe(),
            Kind::Baseline => (portable::VECTOR_NAME, portable::Vector::BYTES),
            Kind::U64 => ("u64", u64::BYTES),
            Kind::U8 => ("u8", u8::BYTES),
            #[cfg(all(test, debug_assertions))]
            Kind::Emulated => ("emulated AVX-512", portable::Ternary::BYTES),
        }
    }

    pub fn run(self, kernel: impl Kernel) {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Kind::X86(extension) => extension.run(kernel),
            Kind::Baseline => kernel.run::<portable::Vector>(),
            Kind::U64 => kernel.run::<u64>(),
            Kind::U8 => kernel.run::<u8>(),
            #[cfg(all(test, debug_assertions))]
            Kind::Emulated => kernel.run::<portable::Ternary>(),
        }
    }
}

/// Gives a one-field struct the operators of a `Word`, from an expression for each.
macro_rules! logic_operators {
    ($word:ident, |$a:ident, $b:ident|
        and: $and:expr, or: $or:expr, xor: $xor:expr, ones: $ones:expr
    ) => {
        logic_operators!(@one $word, BitAnd, bitand, $a, $b, $and);
        logic_operators!(@one $word, BitOr, bitor, $a, $b, $or);
        logic_operators!(@one $word, BitXor, bitxor, $a, $b, $xor);

        impl std::ops::Not for $word {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ $word($ones)
            }
        }
    };
    (@one $word:ident, $trait:ident, $method:ident, $a:ident, $b:ident, $body:expr) => {
        impl std::ops::$trait for $word {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                $word($body)
            }
        }
    };
}
use logic_operators;
