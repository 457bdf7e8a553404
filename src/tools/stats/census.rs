//! Counting a field's cells with vectors.
//!
//! `histogram[n] += 1` does one cell at a time, because each cell chooses its own address.
//! Counting the cells that equal one value is a comparison and a sum, so we do that for each value.

use crate::Field;
use crate::field::as_slice;
use crate::methods::simd::{InstructionSet, Kernel, Word};

/// Counters of one byte each, side by side.
const LANES: usize = 64;
/// Cells that are counted together. No lane may see more than 255 of them.
const BLOCK: usize = 128 * LANES;

#[derive(Clone, Copy, Default)]
pub struct Census {
    pub population: usize,
    /// How many cells, live or dead, have 0, 1, ... 8 live neighbours.
    pub histogram: [usize; 9],
    /// The dead cells with three live neighbours.
    pub births_next: usize,
}

impl Census {
    pub fn of(field: &Field) -> Census {
        let mut census = Census::default();
        InstructionSet::widest().run(Count { field, census: &mut census });
        census
    }

    /// Adds up to `BLOCK` cells, with their numbers of neighbours.
    #[inline(always)]
    fn add(&mut self, alive: &[u8], n: &[u8]) {
        self.population += count(alive, n, |alive, _| alive == 1);
        self.births_next += count(alive, n, |alive, n| (alive == 0) & (n == 3));
        for (value, total) in (0..).zip(&mut self.histogram) {
            *total += count(alive, n, |_, n| n == value);
        }
    }
}

struct Count<'a> {
    field: &'a Field,
    census: &'a mut Census,
}

impl Kernel for Count<'_> {
    /// Gathers pieces of rows into a block, and counts the block whenever it is full.
    #[inline(always)]
    fn run<W: Word>(self) {
        let (padded, (h, w)) = (self.field.padded(), self.field.dim());
        let (mut alive, mut n, mut filled) = ([0; BLOCK], [0; BLOCK], 0);
        for r in 0..h {
            for start in (0..w).step_by(BLOCK) {
                let length = BLOCK.min(w - start);
                if filled + length > BLOCK {
                    self.census.add(&alive[..filled], &n[..filled]);
                    filled = 0;
                }
                let piece = |r: usize| &as_slice(padded.row(r))[start..][..length + 2];
                let (up, mid, down) = (piece(r), piece(r + 1), piece(r + 2));
                alive[filled..][..length].copy_from_slice(&mid[1..=length]);
                for (c, n) in n[filled..][..length].iter_mut().enumerate() {
                    let three = |row: &[u8]| row[c] + row[c + 1] + row[c + 2];
                    *n = three(up) + mid[c] + mid[c + 2] + three(down);
                }
                filled += length;
            }
        }
        self.census.add(&alive[..filled], &n[..filled]);
    }
}

/// How many of up to `BLOCK` cells pass the test.
#[inline(always)]
fn count(alive: &[u8], n: &[u8], test: impl Fn(u8, u8) -> bool) -> usize {
    let ((alive, alive_rest), (n, n_rest)) = (alive.as_chunks::<LANES>(), n.as_chunks::<LANES>());
    let mut lanes = [0u8; LANES];
    for (alive, n) in alive.iter().zip(n) {
        for i in 0..LANES {
            lanes[i] += u8::from(test(alive[i], n[i]));
        }
    }
    let rest = alive_rest.iter().zip(n_rest).filter(|&(&alive, &n)| test(alive, n)).count();
    lanes.iter().map(|&lane| usize::from(lane)).sum::<usize>() + rest
}
