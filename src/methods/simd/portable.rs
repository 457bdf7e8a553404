//! Words in safe Rust, for any CPU. They are also the twins that the x86 words are tested against.

use std::array;

use super::{Word, logic_operators};

/// The name of the 128-bit vectors that the compiler turns `Vector` into.
pub const VECTOR_NAME: &str = if cfg!(target_arch = "x86_64") {
    "SSE2"
} else if cfg!(target_arch = "aarch64") {
    "NEON"
} else {
    "portable"
};

macro_rules! integer_word {
    ($integer:ty) => {
        impl Word for $integer {
            const BYTES: usize = size_of::<Self>();

            #[inline(always)]
            fn load(bytes: &[u8]) -> Self {
                Self::from_le_bytes(*bytes.first_chunk().expect("a whole word"))
            }

            #[inline(always)]
            fn store(self, bytes: &mut [u8]) {
                bytes[..Self::BYTES].copy_from_slice(&self.to_le_bytes());
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self + other
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self - other
            }

            #[inline(always)]
            fn shifted_down(self, bits: u32) -> Self {
                self >> bits
            }
        }
    };
}

integer_word!(u8);
integer_word!(u64);

/// Declares a word of several `u64`, with any further method of `Word`.
macro_rules! lanes_word {
    ($word:ident, $lanes:literal $(, $more:item)?) => {
        #[derive(Clone, Copy)]
        pub struct $word([u64; $lanes]);

        logic_operators!($word, |a, b|
            and: array::from_fn(|i| a[i] & b[i]),
            or: array::from_fn(|i| a[i] | b[i]),
            xor: array::from_fn(|i| a[i] ^ b[i]),
            ones: [u64::MAX; $lanes]
        );

        impl Word for $word {
            const BYTES: usize = size_of::<Self>();

            #[inline(always)]
            fn load(bytes: &[u8]) -> Self {
                let bytes = &bytes[..Self::BYTES];
                $word(array::from_fn(|i| u64::load(&bytes[8 * i..])))
            }

            #[inline(always)]
            fn store(self, bytes: &mut [u8]) {
                for (lane, bytes) in self.0.into_iter().zip(bytes[..Self::BYTES].chunks_mut(8)) {
                    lane.store(bytes);
                }
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                $word(array::from_fn(|i| self.0[i] + other.0[i]))
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                $word(array::from_fn(|i| self.0[i] - other.0[i]))
            }

            #[inline(always)]
            fn shifted_down(self, bits: u32) -> Self {
                $word(self.0.map(|lane| lane.shifted_down(bits)))
            }

            $($more)?
        }
    };
}

lanes_word!(Vector, 2);

// AVX-512's safe twin: the same 64 bytes, with gates looked up in their truth tables as
// `vpternlog` does. It tests the tables and the widest layout on CPUs without AVX-512.
#[cfg(all(test, debug_assertions))]
lanes_word!(
    Ternary,
    8,
    fn gate<const TABLE: i32>([a, b, c]: [Self; 3], _by_formula: Self) -> Self {
        // A row of the table is the three inputs in binary, the first input highest.
        let is = |word: Self, bit: i32| if bit == 0 { !word } else { word };
        let rows = (0..8).filter(|row| TABLE >> row & 1 == 1);
        let matches = rows.map(|row| is(a, row & 4) & is(b, row & 2) & is(c, row & 1));
        matches.fold(Ternary([0; 8]), |any, row| any | row)
    }
);
