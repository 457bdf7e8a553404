//! Exercise 1: one generation with a loop and a copy.

use ndarray::Array2;

/// The generation after `old`. Cells beyond the edge are dead; `old` has no border.
fn step(old: &Array2<u8>) -> Array2<u8> {
    let (h, w) = old.dim();
    let mut new = Array2::zeros((h, w));
    for r in 0..h {
        for c in 0..w {
            let mut n = 0;
            // Before row 0 comes a huge number, which fails `i < h`.
            for i in [r.wrapping_sub(1), r, r + 1] {
                for j in [c.wrapping_sub(1), c, c + 1] {
                    if i < h && j < w && (i, j) != (r, c) {
                        n += old[[i, j]];
                    }
                }
            }
            new[[r, c]] = u8::from(n == 3 || (n == 2 && old[[r, c]] == 1));
        }
    }
    new
}

#[path = "../checks/blinker.rs"]
mod checks;
