//! Exercise 1: one generation with a loop and a copy.

use ndarray::Array2;

/// The generation after `old`. Cells beyond the edge are dead; `old` has no border.
fn step(old: &Array2<u8>) -> Array2<u8> {
    let (h, w) = old.dim();
    let mut new = Array2::zeros((h, w));
    for r in 0..h {
        for c in 0..w {
            let mut n = 0;
            for i in r.saturating_sub(1)..h.min(r + 2) {
                for j in c.saturating_sub(1)..w.min(c + 2) {
                    if (i, j) != (r, c) {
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
