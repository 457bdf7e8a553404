//! One buffer: bit 0 of a cell is its state now, and bit 1 its state next.

use ndarray::{ArrayView2, ArrayViewMut2};

/// One generation, with no border and no second array.
pub fn step(mut board: ArrayViewMut2<u8>) {
    encode(board.view_mut());
    shift(board);
}

/// Sets bit 1 of every cell that will be alive. Bit 0 is left for the cells still to come.
#[inline(always)] // Without this and the one below, the dev build is a tenth slower.
pub fn encode(mut board: ArrayViewMut2<u8>) {
    let (h, w) = board.dim();
    for r in 0..h {
        for c in 0..w {
            let n = neighbours(board.view(), r, c);
            if n == 3 || (n == 2 && board[[r, c]] & 1 == 1) {
                board[[r, c]] |= 0b10;
            }
        }
    }
}

/// Moves bit 1 down to bit 0: next becomes now.
pub fn shift(mut board: ArrayViewMut2<u8>) {
    board >>= 1;
}

/// The neighbours that are alive now: bit 0 of the 3x3 block, cut at the edges, less the cell.
#[inline(always)]
pub fn neighbours(board: ArrayView2<u8>, r: usize, c: usize) -> u8 {
    let (h, w) = board.dim();
    let mut block = 0;
    for i in r.saturating_sub(1)..h.min(r + 2) {
        for j in c.saturating_sub(1)..w.min(c + 2) {
            block += board[[i, j]] & 1;
        }
    }
    block - (board[[r, c]] & 1)
}
