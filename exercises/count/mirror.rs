use ndarray::Array2;

/// How many pixels pass 255 when the two pictures are added.
fn count_too_bright(a: &Array2<u8>, b: &Array2<u8>) -> usize {
    // This builds two wide arrays, only to count. `fold` builds none.
    let total = a.mapv(u16::from) + b.mapv(u16::from);
    total.iter().filter(|&&v| v > 255).count()
}
