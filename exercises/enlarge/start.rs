use ndarray::{Zip, prelude::*};

/// The picture, with a block of `tall` by `wide` pixels for each pixel.
fn enlarge(picture: &Array2<u8>, tall: usize, wide: usize) -> Array2<u8> {
    todo!("repeat along one axis, and then along the other")
}
