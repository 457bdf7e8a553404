//! The double loop again, with `|` and `&` in place of `||` and `&&`. Now the compiler vectorises it.
//! The row slices change little: see `veclife why row-slices`.

use ndarray::Array2;

use crate::field::{as_slice, as_slice_mut};

/// Writes the generation after `old` into `new`.
#[rustfmt::skip]
pub fn step(old: &Array2<u8>, new: &mut Array2<u8>) {
    let (rows, columns) = old.dim();
    let w = columns - 2;
    for r in 1..rows - 1 {
        let [up, mid, down] = [r - 1, r, r + 1].map(|r| &as_slice(old.row(r))[..w + 2]);
        let out = &mut as_slice_mut(new.row_mut(r))[1..w + 1];
        for c in 0..w {
            let n = up[c]   + up[c + 1]   + up[c + 2]
                  + mid[c]                + mid[c + 2]
                  + down[c] + down[c + 1] + down[c + 2];
            out[c] = u8::from((n == 3) | ((n == 2) & (mid[c + 1] == 1)));
        }
    }
}
