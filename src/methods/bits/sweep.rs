//! The inner loop: one generation of some rows, a word's width at a time.

use super::circuit::{Three, next_two};
use super::plan::{WIDE_CHUNK, WIDE_STRIDE};
use crate::methods::simd::Word;

/// Writes an even number of rows into `new`. `old` holds the same rows and one more on each
/// side. A row is `stride` bytes: a dead one, `width` cells, then at least one more dead one.
#[inline(always)]
pub fn sweep<W: Word>(old: &[u8], new: &mut [u8], stride: usize, width: usize) {
    if W::BYTES >= 16 && stride == WIDE_STRIDE && new.len() == WIDE_CHUNK * WIDE_STRIDE {
        // The usual case. With constant sizes, a strip is compiled to straight code with no loop.
        sweep_rows::<W>(old, new, WIDE_STRIDE, width, WIDE_CHUNK);
    } else {
        sweep_rows::<W>(old, new, stride, width, new.len() / stride);
    }
}

#[inline(always)]
fn sweep_rows<W: Word>(old: &[u8], new: &mut [u8], stride: usize, width: usize, rows: usize) {
    // Checked once here, so that the loops need no bounds checks.
    assert!(stride < 1 << 28 && W::BYTES <= width && width < stride && width + 2 <= stride);
    let (old, new) = (&old[..(rows + 2) * stride], &mut new[..rows * stride]);
    for_each_strip::<W>(
        width,
        #[inline(always)]
        |column| strip::<W>(old, new, stride, column),
    );
}

/// Visits the first column of each word in a row. The last word overlaps the one before it,
/// so that none passes the edge.
#[inline(always)]
pub fn for_each_strip<W: Word>(width: usize, mut visit: impl FnMut(usize)) {
    let last = width - W::BYTES;
    for column in (0..last).step_by(W::BYTES) {
        visit(column);
    }
    visit(last);
}

/// Goes down one strip, two rows at a time. A row's sum serves three rows, from its register.
#[inline(always)]
fn strip<W: Word>(old: &[u8], mut new: &mut [u8], stride: usize, column: usize) {
    let (first_two, mut old) = old.split_at(2 * stride);
    let [mut above, mut upper] = two_rows::<W>(first_two, stride, column);
    // Not `chunks_exact`, which would start every strip with a division.
    while let (Some(from), Some(to)) =
        (old.split_off(..2 * stride), new.split_off_mut(..2 * stride))
    {
        let [lower, below] = two_rows(from, stride, column);
        let [first, second] = next_two([above, upper, lower, below]);
        first.store(&mut to[column + 1..]);
        second.store(&mut to[stride + column + 1..]);
        (above, upper) = (lower, below);
    }
}

#[inline(always)]
fn two_rows<W: Word>(rows: &[u8], stride: usize, column: usize) -> [Three<W>; 2] {
    [three(&rows[column..]), three(&rows[stride + column..])]
}

/// West, centre and east are the walkthrough's slices again: `[..-2]`, `[1..-1]` and `[2..]`.
#[inline(always)]
fn three<W: Word>(row: &[u8]) -> Three<W> {
    Three::add([W::load(row), W::load(&row[1..]), W::load(&row[2..])])
}
