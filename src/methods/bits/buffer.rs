//! The bytes of one panel, as a padded array whose rows start on cache lines.

use super::plan::Plan;
use crate::methods::simd::CACHE_LINE;

/// `plan.rows` rows, and spare ones below for a pass to drift into.
/// A row is a dead byte, the cells, and at least one more dead byte.
pub struct Buffer(Vec<u8>);

impl Buffer {
    pub fn new(plan: &Plan) -> Buffer {
        Buffer(vec![0; (plan.rows + plan.depth + 1) * plan.stride + CACHE_LINE])
    }

    /// All the rows, placed so that the first cell starts a cache line.
    #[inline(always)]
    pub fn bytes(&mut self) -> &mut [u8] {
        let skip = CACHE_LINE - 1 - self.0.as_ptr().addr() % CACHE_LINE;
        let length = self.0.len() - CACHE_LINE;
        &mut self.0[skip..skip + length]
    }

    /// The `width` cells of each row that is not spare.
    #[inline(always)]
    pub fn rows(&mut self, plan: &Plan, width: usize) -> impl Iterator<Item = &mut [u8]> {
        let rows = self.bytes().chunks_exact_mut(plan.stride).take(plan.rows);
        rows.map(move |row| &mut row[1..=width])
    }
}
