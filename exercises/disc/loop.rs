use ndarray::prelude::*;

/// The picture inside the disc, and 0 outside it.
fn disc(picture: &Array2<u8>, row: i32, column: i32, radius: i32) -> Array2<u8> {
    let (h, w) = picture.dim();
    let mut out = Array2::zeros((h, w));
    for r in 0..h {
        for c in 0..w {
            if (r as i32 - row).pow(2) + (c as i32 - column).pow(2) <= radius.pow(2) {
                out[[r, c]] = picture[[r, c]];
            }
        }
    }
    out
}
