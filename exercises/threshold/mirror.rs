use ndarray::Array2;

/// 1 where the picture is brighter than `level`, and 0 elsewhere.
fn threshold(picture: &Array2<u8>, level: u8) -> Array2<u8> {
    // Each `mapv` makes one pass and one array. In Rust, one closure can do both steps.
    let mask = picture.mapv(|v| v > level);
    mask.mapv(u8::from)
}
