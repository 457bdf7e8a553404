//! Still one byte per cell, with three changes to `rows`. `veclife why` switches each one off.
//!
//! - **Shared sums.** Each run of three cells is added once, and serves three rows. The sums also
//!   remember the old rows, so the field can be updated in place.
//! - **Several generations in a pass.** Each generation follows the one before it down the field.
//! - **The widest vectors** that the CPU has, chosen at run time.

use std::ops::Range;
use std::{array, mem};

use ndarray::Array2;

use super::KeepGoing;
use super::simd::{CACHE_LINE, InstructionSet, Kernel, Word};
use crate::field::as_slice_mut;

pub const GENERATIONS_PER_PASS: usize = 8;
/// How far a generation moves down before the next one has its turn.
const ROWS_PER_TURN: usize = 8;

/// What a generation remembers: the sums of the last two rows that it read, the older one first.
type Band<'a> = [&'a mut [u8]; 2];

/// Runs `k` generations, at most `depth` of them in each pass.
pub fn evolve(
    padded: &mut Array2<u8>,
    k: usize,
    set: InstructionSet,
    depth: usize,
    keep_going: KeepGoing,
) {
    // A field of few rows must not get more rows of sums than it has itself.
    let depth = depth.min(padded.nrows() / 2);
    let w = padded.ncols() - 2;
    let mut sums = Array2::zeros((2 * depth, w + CACHE_LINE));
    let mut rows = sums.rows_mut().into_iter().map(|row| aligned(as_slice_mut(row), w));
    let mut next_band = || array::from_fn(|_| rows.next().expect("two rows for each band"));
    let mut bands: Vec<Band> = (0..depth).map(|_| next_band()).collect();

    let cells = as_slice_mut(padded.view_mut());
    for done in (0..k).step_by(depth) {
        let generations = depth.min(k - done);
        set.run(Pass { cells, w, bands: &mut bands[..generations] });
        if !keep_going(done + generations) {
            break;
        }
    }
}

/// One trip down the padded field, with a band for each generation.
struct Pass<'a, 'b> {
    cells: &'a mut [u8],
    w: usize,
    bands: &'a mut [Band<'b>],
}

impl Kernel for Pass<'_, '_> {
    #[inline(always)]
    fn run<W: Word>(self) {
        match W::BYTES.min(self.w) {
            64.. => self.with_lanes::<64>(),
            32.. => self.with_lanes::<32>(),
            16.. => self.with_lanes::<16>(),
            _ => self.with_lanes::<1>(),
        }
    }
}

impl Pass<'_, '_> {
    #[inline(always)]
    fn with_lanes<const N: usize>(self) {
        let Pass { cells, w, bands } = self;
        let (stride, h) = (w + 2, cells.len() / (w + 2) - 2);
        bands.iter_mut().flatten().for_each(|sums| sums.fill(0));
        for front in (0..h + bands.len()).step_by(ROWS_PER_TURN) {
            for (age, [north, middle]) in bands.iter_mut().enumerate() {
                for r in front.saturating_sub(age)
                    ..(front + ROWS_PER_TURN).saturating_sub(age).min(h + 1)
                {
                    let (row, below) = cells[r * stride..][..2 * stride].split_at_mut(stride);
                    update_row::<N>(&mut row[1..=w], below, north, middle);
                    mem::swap(north, middle);
                }
                // Row 0 is the border. It was visited only to get the sums of row 1.
                if front <= age {
                    cells[..stride].fill(0);
                }
            }
        }
    }
}

/// Updates a row `N` cells at a time, and replaces the sums in `north` with those of `below`.
#[inline(always)]
fn update_row<const N: usize>(row: &mut [u8], below: &[u8], north: &mut [u8], middle: &[u8]) {
    let w = row.len();
    let (below, north, middle) = (&below[..w + 2], &mut north[..w], &middle[..w]);
    // The last lanes overlap the ones before them, so they are read first and written last.
    let last = w - N..w;
    let ending = next::<N>(last.clone(), row, below, north, middle);
    for i in 0..(w - 1) / N {
        let lanes = i * N..i * N + N;
        let (alive, south) = next::<N>(lanes.clone(), row, below, north, middle);
        row[lanes.clone()].copy_from_slice(&alive);
        north[lanes].copy_from_slice(&south);
    }
    row[last.clone()].copy_from_slice(&ending.0);
    north[last].copy_from_slice(&ending.1);
}

/// The next states of `N` cells, and the sums of three below them. Each `from_fn` is one vector.
#[inline(always)]
fn next<const N: usize>(
    lanes: Range<usize>,
    row: &[u8],
    below: &[u8],
    north: &[u8],
    middle: &[u8],
) -> ([u8; N], [u8; N]) {
    let [alive, north, middle, a, b, c] = [
        &row[lanes.clone()],
        &north[lanes.clone()],
        &middle[lanes.clone()],
        &below[lanes.clone()],
        &below[1..][lanes.clone()],
        &below[2..][lanes],
    ];
    let (mut next, mut south) = ([0; N], [0; N]);
    for i in 0..N {
        south[i] = a[i] + b[i] + c[i];
        let n = north[i] + middle[i] + south[i] - alive[i];
        // `| alive` turns a live cell's 2 into 3, so one comparison covers both cases.
        next[i] = u8::from(n | alive[i] == 3);
    }
    (next, south)
}

/// The part of `roomy` that starts on a cache line.
fn aligned(roomy: &mut [u8], length: usize) -> &mut [u8] {
    let skip = roomy.as_ptr().addr().wrapping_neg() % CACHE_LINE;
    &mut roomy[skip..skip + length]
}
