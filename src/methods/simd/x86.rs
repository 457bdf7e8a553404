//! AVX2 and AVX-512 words.
//!
//! The word types are private, and only the two `#[target_feature]` functions below hand them
//! to a kernel. So wherever one is in use, the CPU has its instructions.

use std::arch::x86_64::*;

use super::{Kernel, Word, logic_operators};

/// An extension that this CPU has: only `detected` makes one.
#[derive(Clone, Copy, Debug)]
pub struct Extension {
    avx512: bool,
}

impl Extension {
    /// Widest first.
    pub fn detected() -> impl Iterator<Item = Extension> {
        let avx512 = is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw");
        let found = [(avx512, true), (is_x86_feature_detected!("avx2"), false)];
        found.into_iter().filter_map(|(found, avx512)| found.then_some(Extension { avx512 }))
    }

    pub fn describe(self) -> (&'static str, usize) {
        if self.avx512 { ("AVX-512", Avx512::BYTES) } else { ("AVX2", Avx2::BYTES) }
    }

    pub fn run(self, kernel: impl Kernel) {
        // SAFETY: `detected` made `self` only after finding these features.
        unsafe { if self.avx512 { run_avx512(kernel) } else { run_avx2(kernel) } }
    }
}

#[target_feature(enable = "avx2")]
fn run_avx2(kernel: impl Kernel) {
    kernel.run::<Avx2>();
}

#[target_feature(enable = "avx512f,avx512bw")]
fn run_avx512(kernel: impl Kernel) {
    kernel.run::<Avx512>();
}

/// Calls an intrinsic that touches no memory, on behalf of one of the word types.
macro_rules! intrinsic {
    ($call:expr) => {
        // SAFETY: the word's instructions are present, as the module comment explains.
        unsafe { $call }
    };
}

#[inline(always)]
fn prefetch(byte: &u8) {
    intrinsic!(_mm_prefetch::<_MM_HINT_T1>(std::ptr::from_ref(byte).cast()));
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

logic_operators!(Avx2, |a, b|
    and: intrinsic!(_mm256_and_si256(a, b)),
    or: intrinsic!(_mm256_or_si256(a, b)),
    xor: intrinsic!(_mm256_xor_si256(a, b)),
    ones: intrinsic!(_mm256_set1_epi8(-1))
);

impl Word for Avx2 {
    const BYTES: usize = 32;

    #[inline(always)]
    fn load(bytes: &[u8]) -> Self {
        // SAFETY: AVX2 is present, the slice is cut to 32 bytes, and any alignment will do.
        Avx2(unsafe { _mm256_loadu_si256(bytes[..Self::BYTES].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        // SAFETY: as in `load`.
        unsafe { _mm256_storeu_si256(bytes[..Self::BYTES].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Avx2(intrinsic!(_mm256_add_epi8(self.0, other.0)))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Avx2(intrinsic!(_mm256_sub_epi8(self.0, other.0)))
    }

    #[inline(always)]
    fn is_three(self) -> Self {
        let all_bits = intrinsic!(_mm256_cmpeq_epi8(self.0, _mm256_set1_epi8(3)));
        Avx2(all_bits) & Avx2::load(&[1; Self::BYTES])
    }

    #[inline(always)]
    fn shifted_down(self, bits: u32) -> Self {
        Avx2(intrinsic!(_mm256_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32))))
    }

    #[inline(always)]
    fn prefetch(byte: &u8) {
        prefetch(byte);
    }
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

logic_operators!(Avx512, |a, b|
    and: intrinsic!(_mm512_and_si512(a, b)),
    or: intrinsic!(_mm512_or_si512(a, b)),
    xor: intrinsic!(_mm512_xor_si512(a, b)),
    ones: intrinsic!(_mm512_set1_epi8(-1))
);

impl Word for Avx512 {
    const BYTES: usize = 64;

    #[inline(always)]
    fn load(bytes: &[u8]) -> Self {
        // SAFETY: AVX-512 is present, the slice is cut to 64 bytes, and any alignment will do.
        Avx512(unsafe { _mm512_loadu_si512(bytes[..Self::BYTES].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        // SAFETY: as in `load`.
        unsafe { _mm512_storeu_si512(bytes[..Self::BYTES].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Avx512(intrinsic!(_mm512_add_epi8(self.0, other.0)))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Avx512(intrinsic!(_mm512_sub_epi8(self.0, other.0)))
    }

    #[inline(always)]
    fn is_three(self) -> Self {
        let mask = intrinsic!(_mm512_cmpeq_epi8_mask(self.0, _mm512_set1_epi8(3)));
        Avx512(intrinsic!(_mm512_maskz_set1_epi8(mask, 1)))
    }

    #[inline(always)]
    fn shifted_down(self, bits: u32) -> Self {
        Avx512(intrinsic!(_mm512_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32))))
    }

    #[inline(always)]
    fn prefetch(byte: &u8) {
        prefetch(byte);
    }

    /// `vpternlog` looks each bit up in the table: any gate of three inputs is one instruction.
    #[inline(always)]
    fn gate<const TABLE: i32>([a, b, c]: [Self; 3], _by_formula: Self) -> Self {
        Avx512(intrinsic!(_mm512_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0)))
    }
}
