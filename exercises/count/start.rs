use ndarray::Array2;

/// How many pixels pass 255 when the two pictures are added.
fn count_too_bright(a: &Array2<u8>, b: &Array2<u8>) -> usize {
    todo!("add the pictures, compare, and count")
}
