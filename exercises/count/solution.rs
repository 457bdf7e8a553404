use ndarray::Array2;

/// How many pixels pass 255 when the two pictures are added.
fn count_too_bright(a: &Array2<u8>, b: &Array2<u8>) -> usize {
    // `Zip::from(a).and(b).fold(...)` is the better Rust: it builds no array.
    let total = a.mapv(u16::from) + b.mapv(u16::from);
    total.iter().filter(|&&v| v > 255).count()
}
