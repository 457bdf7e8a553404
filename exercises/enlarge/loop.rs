use ndarray::prelude::*;

/// The picture, with a block of `tall` by `wide` pixels for each pixel.
fn enlarge(picture: &Array2<u8>, tall: usize, wide: usize) -> Array2<u8> {
    let (h, w) = picture.dim();
    let mut out = Array2::zeros((h * tall, w * wide));
    for r in 0..h * tall {
        for c in 0..w * wide {
            out[[r, c]] = picture[[r / tall, c / wide]];
        }
    }
    out
}
