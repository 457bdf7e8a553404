use ndarray::{Array2, Zip};

/// How many pixels pass 255 when the two pictures are added.
fn count_too_bright(a: &Array2<u8>, b: &Array2<u8>) -> usize {
    let too_bright = |a: u8, b: u8| u16::from(a) + u16::from(b) > 255;
    Zip::from(a).and(b).fold(0, |count, &a, &b| count + usize::from(too_bright(a, b)))
}
