use ndarray::prelude::*;

/// Where the picture is greater than the pattern, laid over it again and again.
fn dither(picture: &Array2<u8>, pattern: &Array2<u8>) -> Array2<bool> {
    let ((h, w), (a, b)) = (picture.dim(), pattern.dim());
    let mut out = Array2::from_elem((h, w), false);
    for r in 0..h {
        for c in 0..w {
            out[[r, c]] = picture[[r, c]] > pattern[[r % a, c % b]];
        }
    }
    out
}
