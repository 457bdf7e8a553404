//! Still an ndarray of bytes, with three changes to `slices`.
//!
//! - **Shared sums.** Add each run of three cells once; three of those make a 3x3 block.
//! - **Bands in cache.** Only the sums of three rows are kept, and the field is updated in place as
//!   that band slides down it. The next generation's band follows one row behind.
//! - **Wider vectors,** chosen at run time. `Zip::for_each` is compiled apart from its caller and
//!   would not get them, so the two inner loops use the standard `zip`.

use std::{array, mem};

use ndarray::Array2;

use super::Progress;
use super::simd::{CACHE_LINE, InstructionSet, Kernel, Word};
use crate::field::{as_slice, as_slice_mut};

const GENERATIONS_A_PASS: usize = 8;

/// The sums of three rows: north, middle and south.
type Band<'a> = [&'a mut [u8]; 3];

pub fn evolve(padded: &mut Array2<u8>, k: usize, set: InstructionSet, progress: Progress) {
    // A field of few rows must not get more rows of sums than it has itself.
    let depth = GENERATIONS_A_PASS.min(padded.nrows() / 3);
    let w = padded.ncols() - 2;
    let mut sums = Array2::zeros((3 * depth, w + CACHE_LINE));
    let mut rows = sums.rows_mut().into_iter().map(|row| aligned(as_slice_mut(row), w));
    let mut next_band = || array::from_fn(|_| rows.next().expect("three rows for each band"));
    let mut bands: Vec<Band> = (0..depth).map(|_| next_band()).collect();

    for done in (0..k).step_by(depth) {
        let generations = depth.min(k - done);
        set.run(Pass { padded, bands: &mut bands[..generations] });
        progress(done + generations);
    }
}

/// One trip down the field, with a band for each generation.
struct Pass<'a, 'b> {
    padded: &'a mut Array2<u8>,
    bands: &'a mut [Band<'b>],
}

impl Kernel for Pass<'_, '_> {
    #[inline(always)]
    fn run<W: Word>(self) {
        let Pass { padded, bands } = self;
        let rows = padded.nrows();
        for front in 0..rows + bands.len() {
            let followers = (0..=front).rev().zip(bands.iter_mut());
            for (r, [north, middle, south]) in followers.filter(|&(r, _)| r < rows) {
                // Slide down to row r. The sums remember the rows above as they were.
                mem::swap(north, middle);
                mem::swap(middle, south);
                sum_threes(as_slice(padded.row(r)), south);
                if r >= 2 {
                    apply_rule(&mut as_slice_mut(padded.row_mut(r - 1))[1..], north, middle, south);
                }
            }
        }
    }
}

/// West + the cell + east, for each cell of a padded row.
#[inline(always)]
fn sum_threes(row: &[u8], sums: &mut [u8]) {
    for (((sum, west), cell), east) in sums.iter_mut().zip(row).zip(&row[1..]).zip(&row[2..]) {
        *sum = west + cell + east;
    }
}

/// Three sums, one above another, are the 3x3 block with the cell itself included.
#[inline(always)]
fn apply_rule(row: &mut [u8], north: &[u8], middle: &[u8], south: &[u8]) {
    for (((alive, north), middle), south) in row.iter_mut().zip(north).zip(middle).zip(south) {
        let n = north + middle + south - *alive;
        // `| alive` turns a live cell's 2 into 3, so one comparison covers both cases.
        *alive = u8::from(n | *alive == 3);
    }
}

/// A vector that straddles two cache lines costs two loads, so the sums start where a line does.
fn aligned(roomy: &mut [u8], length: usize) -> &mut [u8] {
    let skip = roomy.as_ptr().addr().wrapping_neg() % CACHE_LINE;
    &mut roomy[skip..skip + length]
}
