//! SplitMix64. It is spelt out so that a seed gives the same field in every release.

use ndarray::ArrayViewMut2;

pub struct Random(u64);

// This crate is not optimised. With `inline`, an optimised caller compiles its own copy.
impl Random {
    #[inline]
    pub fn new(seed: u64) -> Random {
        Random(seed)
    }

    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    /// A number from 0 up to 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        (self.word() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Makes each cell alive with probability one half. Each row, which must be contiguous, takes
    /// one random word for every 64 cells, lowest bit first.
    #[inline]
    pub fn fill(&mut self, mut cells: ArrayViewMut2<u8>) {
        for row in cells.rows_mut() {
            for chunk in row.into_slice().expect("the row is contiguous").chunks_mut(64) {
                let bits = self.word();
                for (index, cell) in chunk.iter_mut().enumerate() {
                    *cell = (bits >> index & 1) as u8;
                }
            }
        }
    }
}
