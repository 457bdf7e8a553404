use ndarray::prelude::*;

/// The picture, with a block of `tall` by `wide` pixels for each pixel.
fn enlarge(picture: &Array2<u8>, tall: usize, wide: usize) -> Array2<u8> {
    let (h, w) = picture.dim();
    // Columns first: the second step then copies whole rows.
    let mut wider = Array2::zeros((h, w * wide));
    for c in 0..wide {
        wider.slice_mut(s![.., c..;wide]).assign(picture);
    }
    let mut out = Array2::zeros((h * tall, w * wide));
    for r in 0..tall {
        out.slice_mut(s![r..;tall, ..]).assign(&wider);
    }
    out
}
