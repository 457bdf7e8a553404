//! Several generations in one trip down a panel: blocking over time.
//!
//! Below a band's last row comes the first row of the next band, which is row 0 again, one bit
//! over. So the rows form a ring, and row `plan.rows + r` is row `r` rotated. The last band ends
//! in dead rows, which keep the field's bottom apart from its top.

use std::mem;
use std::ops::Range;

use super::buffer::Buffer;
use super::plan::Plan;
use super::sweep::sweep;
use crate::methods::simd::{CACHE_LINE, Kernel, Word, prefetch};

pub struct Pass<'a> {
    pub plan: &'a Plan,
    pub width: usize,
    /// At most `plan.depth`.
    pub generations: usize,
    pub now: &'a mut Buffer,
    pub spare: &'a mut Buffer,
}

impl Kernel for Pass<'_> {
    /// Generation `age` covers the ring from row `age` on, so it starts with rows whose neighbours
    /// are at hand. A chunk goes through every generation while it is in cache, moving up a row
    /// each time, since its last row still lacks the one below.
    #[inline(always)]
    fn run<W: Word>(self) {
        let Pass { plan, width, generations, now, spare } = self;
        let Plan { rows: ring, stride, chunk, .. } = *plan;
        let bytes = |rows: Range<usize>| rows.start * stride..rows.end * stride;
        let fences = fences(plan);
        // The spare buffer may come from a wider panel.
        spare.bytes()[width + 1..].iter_mut().step_by(stride).for_each(|byte| *byte = 0);

        let share = (chunk * stride).div_ceil(generations).next_multiple_of(CACHE_LINE);
        for start in (0..ring + 2 * generations).step_by(chunk) {
            let (mut old, mut new) = (now.bytes(), spare.bytes());
            let reach = start.saturating_sub(generations)..start + chunk;
            let near_a_fence = fences.iter().any(|(row, _)| reach.contains(row));
            for age in 1..generations + 1 {
                let end = (start + chunk).saturating_sub(age);
                let rows = start.saturating_sub(age).max(age)..end.min(ring + age);
                if !rows.is_empty() {
                    if rows.end == ring + age {
                        let (top, bottom) = old.split_at_mut(bytes(0..ring + age - 1).end);
                        copy_rotated(&top[bytes(age - 1..age + 1)], bottom, 7);
                    }
                    let around = &old[bytes(rows.start - 1..rows.end + 1)];
                    sweep::<W>(around, &mut new[bytes(rows.clone())], stride, width);
                    if near_a_fence {
                        for &(row, keep) in fences.iter().filter(|(row, _)| rows.contains(row)) {
                            new[bytes(row..row + 1)].iter_mut().for_each(|byte| *byte &= keep);
                        }
                    }
                }
                // Other panels have pushed this one out of the cache. Fetch a share of the next
                // chunk now, so that memory works while the gates do.
                if plan.panels.len() > 1 {
                    let ahead = (start + chunk) * stride + (age - 1) * share;
                    for buffer in [&*old, &*new] {
                        let lines = buffer.get(ahead..ahead + share).unwrap_or_default();
                        prefetch::<W>(lines);
                    }
                }
                mem::swap(&mut old, &mut new);
            }
        }

        if generations % 2 == 1 {
            mem::swap(now, spare);
        }
        let (top, drifted) = now.bytes().split_at_mut(ring * stride);
        copy_rotated(&drifted[bytes(0..generations)], top, 1);
    }
}

#[inline(always)]
fn copy_rotated(from: &[u8], to: &mut [u8], left: u32) {
    for (to, from) in to.iter_mut().zip(from) {
        *to = from.rotate_left(left);
    }
}

/// Where the first and the last dead row lie, on both laps of the ring, and the bits to keep there.
/// Nothing can be born between two rows that are kept dead.
fn fences(plan: &Plan) -> [(usize, u8); 4] {
    let place = |y: usize, lap: usize| {
        let keep = !(1u8 << (y / plan.rows));
        (y % plan.rows + lap * plan.rows, keep.rotate_right(lap as u32))
    };
    let (first, last) = (plan.height, 8 * plan.rows - 1);
    [place(first, 0), place(last, 0), place(first, 1), place(last, 1)]
}
