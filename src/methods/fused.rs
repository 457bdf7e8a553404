//! Still one byte per cell, with three changes to `rows`. `veclife why` shows each idea alone.
//!
//! - **Shared sums.** Each run of three cells is added once, and serves three rows. The sums also
//!   remember the old rows, so the field can be updated in place.
//! - **Several generations in a pass.** Each generation follows the one before it down the field.
//! - **The widest vectors** that the CPU has, chosen at run time.

use std::{array, mem};

use ndarray::Array2;

use super::KeepGoing;
use super::simd::{CACHE_LINE, InstructionSet, Kernel, Word};
use crate::field::as_slice_mut;

pub const GENERATIONS_PER_PASS: usize = 16;
/// Rows that are updated together, so that most sums never leave a register.
const BLOCK: usize = 4;

/// What a generation remembers about its next row: the sums of three in the row above it, and
/// the sums of three in the row itself.
type Band<'a> = [&'a mut [u8]; 2];

/// Runs `k` generations. A word of `set` fits in a row.
pub fn evolve(padded: &mut Array2<u8>, k: usize, set: InstructionSet, keep_going: KeepGoing) {
    // A field of few rows must not get more rows of sums than it has itself.
    let depth = GENERATIONS_PER_PASS.min(padded.nrows() / 2);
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
        let Pass { cells, w, bands } = self;
        let (stride, h) = (w + 2, cells.len() / (w + 2) - 2);
        for front in 0..h.div_ceil(BLOCK) + bands.len() {
            // Each generation is one block behind the generation before it.
            let tops = (0..front + 1).rev().map(|block| block * BLOCK);
            for (top, band) in tops.zip(bands.iter_mut()).filter(|&(top, _)| top < h) {
                let rows = &mut cells[(top + 1) * stride..];
                if top == 0 {
                    start(band, rows);
                }
                if top + BLOCK <= h {
                    update::<W, BLOCK>(rows, w, band);
                } else {
                    for r in 0..h - top {
                        update::<W, 1>(&mut rows[r * stride..], w, band);
                    }
                }
            }
        }
    }
}

/// Fills a band for the field's first row, which has the dead border above it.
#[inline(always)]
fn start([north, middle]: &mut Band, row: &[u8]) {
    north.fill(0);
    for (sum, three) in middle.iter_mut().zip(row.windows(3)) {
        *sum = three[0] + three[1] + three[2];
    }
}

/// Updates the first `R` of these padded rows, in strips that are one word wide.
#[inline(always)]
fn update<W: Word, const R: usize>(mut cells: &mut [u8], w: usize, [north, middle]: &mut Band) {
    // The compiler can leave out some bounds checks when it knows that no index overflows.
    assert!(W::BYTES <= w && w < usize::MAX / 2);
    let mut next_row = || cells.split_off_mut(..w + 2).expect("a row for each, and one below");
    let (rows, below) = (array::from_fn::<_, R, _>(|_| next_row()), next_row());
    let mut block = Block { w, rows, below, north: &mut north[..w], middle: &mut middle[..w] };

    // A strip needs the old cells beside it, so each is written only after the next one is read.
    // The last strip overlaps the one before it, so it is read first of all.
    let last = block.next::<W>(w - W::BYTES);
    let mut waiting = block.next::<W>(0);
    let mut column = 0;
    while column + 2 * W::BYTES < w {
        let strip = block.next(column + W::BYTES);
        block.write(mem::replace(&mut waiting, strip), column);
        column += W::BYTES;
    }
    block.write(waiting, column);
    block.write(last, w - W::BYTES);
}

struct Block<'a, const R: usize> {
    w: usize,
    rows: [&'a mut [u8]; R],
    below: &'a [u8],
    north: &'a mut [u8],
    middle: &'a mut [u8],
}

/// The new cells of a strip, and its sums for the next block.
type Strip<W, const R: usize> = ([W; R], [W; 2]);

impl<const R: usize> Block<'_, R> {
    #[inline(always)]
    fn next<W: Word>(&self, column: usize) -> Strip<W, R> {
        let (own, around) = (column..column + W::BYTES, column..column + W::BYTES + 2);
        let (mut north, mut middle) =
            (W::load(&self.north[own.clone()]), W::load(&self.middle[own]));
        let mut cells = [W::load(&self.rows[0][..self.w + 2][around.clone()][1..]); R];
        for r in 0..R {
            let below = if r + 1 < R { &*self.rows[r + 1] } else { self.below };
            let below = &below[..self.w + 2][around.clone()];
            let (alive, centre) = (cells[r], W::load(&below[1..]));
            let south = W::load(below).plus(centre).plus(W::load(&below[2..]));
            let n = north.plus(middle).plus(south).minus(alive);
            // `| alive` turns a live cell's 2 into 3, so one comparison covers both cases.
            cells[r] = (n | alive).is_three();
            if r + 1 < R {
                cells[r + 1] = centre;
            }
            (north, middle) = (middle, south);
        }
        (cells, [north, middle])
    }

    #[inline(always)]
    fn write<W: Word>(&mut self, (cells, [north, middle]): Strip<W, R>, column: usize) {
        for (row, word) in self.rows.iter_mut().zip(cells) {
            word.store(&mut row[..self.w + 2][column + 1..column + 1 + W::BYTES]);
        }
        north.store(&mut self.north[column..column + W::BYTES]);
        middle.store(&mut self.middle[column..column + W::BYTES]);
    }
}

/// The part of `roomy` that starts on a cache line.
fn aligned(roomy: &mut [u8], length: usize) -> &mut [u8] {
    let skip = roomy.as_ptr().addr().wrapping_neg() % CACHE_LINE;
    &mut roomy[skip..skip + length]
}
