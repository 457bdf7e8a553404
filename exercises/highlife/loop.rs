use ndarray::{Array2, ArrayViewMut2};

/// HighLife: survival with 2 or 3 neighbours, and birth with 3 or 6.
fn rule(mut alive: ArrayViewMut2<u8>, n: &Array2<u8>) {
    let (h, w) = alive.dim();
    for r in 0..h {
        for c in 0..w {
            alive[[r, c]] = if alive[[r, c]] == 1 {
                u8::from(n[[r, c]] == 2 || n[[r, c]] == 3)
            } else {
                u8::from(n[[r, c]] == 3 || n[[r, c]] == 6)
            };
        }
    }
}
