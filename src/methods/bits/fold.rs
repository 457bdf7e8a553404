//! Folding a field's eight bands into the eight bits of a byte, and back.
//!
//! Bit `b` of row `r` is the field's row `b * plan.rows + r`. Rows past the field's end are dead.

use std::array;

use ndarray::{ArrayView2, ArrayViewMut2};

use super::buffer::Buffer;
use super::plan::Plan;
use super::sweep::for_each_strip;
use crate::field::{as_slice, as_slice_mut};
use crate::methods::simd::{CACHE_LINE, Kernel, Word, prefetch};

/// How many rows ahead the field is fetched.
const AHEAD: usize = 1;

pub struct Fold<'a, 'c> {
    pub plan: &'a Plan,
    pub cells: ArrayView2<'c, u8>,
    pub folded: &'a mut Buffer,
}

impl Kernel for Fold<'_, '_> {
    #[inline(always)]
    fn run<W: Word>(self) {
        let Fold { plan, cells, folded } = self;
        let width = cells.ncols();
        let dead = vec![0; width];
        for (r, folded) in folded.rows(plan, width).enumerate() {
            let bands: [&[u8]; 8] = array::from_fn(|bit| match bit * plan.rows + r {
                y if y < plan.height => &as_slice(cells.row(y))[..width],
                _ => &dead[..width],
            });
            (r + AHEAD..plan.height)
                .step_by(plan.rows)
                .for_each(|y| prefetch::<W>(as_slice(cells.row(y))));
            let bands = bands.map(|band| &band[..folded.len()]);
            for (column, byte) in folded.iter_mut().enumerate() {
                *byte = bands.iter().rfold(0, |byte, band| (byte << 1) | band[column]);
            }
        }
    }
}

pub struct Unfold<'a, 'c> {
    pub plan: &'a Plan,
    pub cells: ArrayViewMut2<'c, u8>,
    pub folded: &'a mut Buffer,
    /// The column of `folded` that the first of `cells` comes from.
    pub start: usize,
}

impl Kernel for Unfold<'_, '_> {
    #[inline(always)]
    fn run<W: Word>(self) {
        let Unfold { plan, mut cells, folded, start } = self;
        let width = cells.ncols();
        let lowest_bits = W::load(&[1; CACHE_LINE]);
        for (r, folded) in folded.rows(plan, start + width).enumerate() {
            let folded = &folded[start..][..width];
            for (bit, y) in (r..plan.height).step_by(plan.rows).enumerate() {
                prefetch::<W>(as_slice(cells.row((y + AHEAD).min(plan.height - 1))));
                let band = &mut as_slice_mut(cells.row_mut(y))[..width];
                for_each_strip::<W>(
                    width,
                    #[inline(always)]
                    |column| {
                        let word = W::load(&folded[column..]).shifted_down(bit as u32);
                        (word & lowest_bits).store(&mut band[column..]);
                    },
                );
            }
        }
    }
}
