//! Exercise 5: another rule.

use ndarray::{Array2, ArrayViewMut2, Zip};

/// HighLife: a live cell survives with 2 or 3 neighbours, and a dead one is born with 3 or 6.
fn rule(alive: ArrayViewMut2<u8>, n: &Array2<u8>) {
    // `Zip` is the better Rust here: it needs no arrays for the masks.
    Zip::from(alive).and(n).for_each(|alive, &n| {
        *alive = u8::from((n == 3) | ((n == 2) & (*alive == 1)) | ((n == 6) & (*alive == 0)));
    });
}

#[path = "../checks/highlife.rs"]
mod checks;
