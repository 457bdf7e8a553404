//! One bit per cell, so a `u64` holds 64 cells. Shifts find east and west, and gates do the adding.

use ndarray::{Array2, ArrayView2, ArrayViewMut2};

use crate::field::{as_slice, as_slice_mut};

/// Adds three cells in each of the 64 places. The sum is two bits: its ones and its twos.
#[inline]
pub fn add([a, b, c]: [u64; 3]) -> (u64, u64) {
    (a ^ b ^ c, (a & b) | ((a ^ b) & c))
}

/// The next state of the middle word of a 3x3 block.
#[inline]
pub fn next([up, [west, alive, east], down]: [[u64; 3]; 3]) -> u64 {
    let (up, mid, down) = (add(up), add([west, 0, east]), add(down));
    let (ones, carry) = add([up.0, mid.0, down.0]);
    let (twos, fours) = add([up.1, mid.1, down.1]);
    // n is 2 or 3 when it holds exactly one two. If it is 2, the cell must be alive already.
    (twos ^ carry) & !fours & (ones | alive)
}

/// West, centre and east of word `i + 1`. Each shift takes one bit from the next word.
#[inline]
pub fn three(row: &[u64], i: usize) -> [u64; 3] {
    [row[i + 1] << 1 | row[i] >> 63, row[i + 1], row[i + 1] >> 1 | row[i + 2] << 63]
}

/// Writes the generation after `old` into `new`. The field is `width` cells wide.
pub fn step(old: &Array2<u64>, new: &mut Array2<u64>, width: usize) {
    let w = old.ncols() - 2;
    for r in 1..old.nrows() - 1 {
        let [up, mid, down] = [r - 1, r, r + 1].map(|r| &as_slice(old.row(r))[..w + 2]);
        let out = &mut as_slice_mut(new.row_mut(r))[1..w + 1];
        for (i, word) in out.iter_mut().enumerate() {
            *word = next([three(up, i), three(mid, i), three(down, i)]);
        }
        // The last word may reach past the field's edge, where nothing lives.
        out[w - 1] &= u64::MAX >> (64 * w - width);
    }
}

/// Column `c` becomes bit `c % 64` of word `c / 64`, inside a border of dead words.
pub fn pack(cells: ArrayView2<u8>) -> Array2<u64> {
    let mut words = Array2::zeros((cells.nrows() + 2, cells.ncols().div_ceil(64) + 2));
    for (r, row) in cells.rows().into_iter().enumerate() {
        for (i, run) in as_slice(row).chunks(64).enumerate() {
            words[[r + 1, i + 1]] = run.iter().rfold(0, |word, &cell| word << 1 | u64::from(cell));
        }
    }
    words
}

/// The reverse of `pack`.
pub fn unpack(words: &Array2<u64>, mut cells: ArrayViewMut2<u8>) {
    for (r, row) in cells.rows_mut().into_iter().enumerate() {
        for (i, run) in as_slice_mut(row).chunks_mut(64).enumerate() {
            let word = words[[r + 1, i + 1]];
            run.iter_mut().enumerate().for_each(|(bit, cell)| *cell = (word >> bit & 1) as u8);
        }
    }
}
