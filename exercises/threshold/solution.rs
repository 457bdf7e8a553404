use ndarray::Array2;

/// 1 where the picture is brighter than `level`, and 0 elsewhere.
fn threshold(picture: &Array2<u8>, level: u8) -> Array2<u8> {
    picture.mapv(|v| u8::from(v > level))
}
