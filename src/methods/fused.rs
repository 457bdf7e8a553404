//! Still an ndarray of bytes, with three changes to `slices`.
//!
//! - **Shared sums.** Add each column of three once; three of those make a 3x3 block.
//! - **Bands.** Finish a few rows at a time, in place, so that the sums stay in cache.
//! - **Wider vectors,** chosen at run time. `Zip::for_each` is compiled apart from its caller and
//!   would not get them, so the two loops use the standard `zip`.

use std::mem;
use std::ops::Range;

use ndarray::{Array2, ArrayViewMut2, s};

use super::Progress;
use super::simd::{InstructionSet, Kernel, Word};
use crate::field::{as_slice, as_slice_mut};

/// Two bands and their sums fit in any second-level cache.
const BAND_BYTES: usize = 32 << 10;

pub fn evolve(padded: &mut Array2<u8>, k: usize, set: InstructionSet, progress: Progress) {
    let band = ((BAND_BYTES / padded.ncols()).clamp(1, padded.nrows()), padded.ncols());
    let mut sums = [Array2::zeros(band), Array2::zeros(band)];
    super::repeat(k, progress, || set.run(Step { padded, sums: &mut sums }));
}

/// One generation, with room for the column sums of two bands.
struct Step<'a> {
    padded: &'a mut Array2<u8>,
    sums: &'a mut [Array2<u8>; 2],
}

impl Kernel for Step<'_> {
    #[inline(always)]
    fn run<W: Word>(self) {
        let Step { padded, sums: [these, next] } = self;
        let (band_rows, end) = (these.nrows(), padded.nrows() - 1);
        let band_from = |start: usize| start..end.min(start + band_rows);
        let mut band = band_from(1);
        sum_columns(padded, &band, these);
        while !band.is_empty() {
            // The next band needs this one's last row as it is now, so it is summed first.
            let below = band_from(band.end);
            sum_columns(padded, &below, next);
            apply_rule(padded.slice_mut(s![band, ..]), these);
            mem::swap(these, next);
            band = below;
        }
    }
}

/// For each cell of the band: north + itself + south.
#[inline(always)]
fn sum_columns(padded: &Array2<u8>, band: &Range<usize>, sums: &mut Array2<u8>) {
    // Whole rows lie end to end in memory, so a shift by one row is one flat slice.
    let around = as_slice(padded.slice(s![band.start - 1..band.end + 1, ..]));
    let [north, middle, south] = [0, 1, 2].map(|rows| &around[rows * padded.ncols()..]);
    let sums = as_slice_mut(sums.view_mut());
    for (((sum, north), middle), south) in sums.iter_mut().zip(north).zip(middle).zip(south) {
        *sum = north + middle + south;
    }
}

/// Three column sums side by side are the 3x3 block, the cell itself included.
#[inline(always)]
fn apply_rule(mut band: ArrayViewMut2<u8>, sums: &Array2<u8>) {
    let [west, middle, east] = [0, 1, 2].map(|cells| &as_slice(sums.view())[cells..]);
    let cells = &mut as_slice_mut(band.view_mut())[1..];
    for (((alive, west), middle), east) in cells.iter_mut().zip(west).zip(middle).zip(east) {
        let n = west + middle + east - *alive;
        // `| alive` turns a live cell's 2 into 3, so one comparison covers both cases.
        *alive = u8::from(n | *alive == 3);
    }
    // One loop over the whole band also ran over the border between its rows.
    let (rows, columns) = band.dim();
    for r in 0..rows {
        (band[[r, 0]], band[[r, columns - 1]]) = (0, 0);
    }
}
