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

#[derive(Clone, Copy)]
pub struct Vector([u8; 16]);

logic_operators!(Vector, |a, b|
    and: array::from_fn(|i| a[i] & b[i]),
    or: array::from_fn(|i| a[i] | b[i]),
    xor: array::from_fn(|i| a[i] ^ b[i]),
    ones: [u8::MAX; 16]
);

macro_rules! plain_word {
    ($word:ty, $from_bytes:expr, $to_bytes:expr $(, $more:item)?) => {
        impl Word for $word {
            const BYTES: usize = size_of::<Self>();

            #[inline(always)]
            fn load(bytes: &[u8]) -> Self {
                $from_bytes(*bytes.first_chunk().expect("a whole word"))
            }

            #[inline(always)]
            fn store(self, bytes: &mut [u8]) {
                bytes[..Self::BYTES].copy_from_slice(&$to_bytes(self));
            }

            #[inline(always)]
            fn doubled(self) -> Self {
                $from_bytes($to_bytes(self).map(|byte: u8| byte << 1))
            }

            #[inline(always)]
            fn shifted_down(self, bits: u32) -> Self {
                $from_bytes($to_bytes(self).map(|byte: u8| byte >> bits))
            }

            $($more)?
        }
    };
}

#[cfg(test)]
pub(super) use plain_word;

plain_word!(Vector, Vector, |word: Vector| word.0);
plain_word!(u64, u64::from_ne_bytes, u64::to_ne_bytes);
plain_word!(u8, u8::from_ne_bytes, u8::to_ne_bytes);
