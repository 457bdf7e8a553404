use ndarray::Array2;

/// 1 where the picture is brighter than `level`, and 0 elsewhere.
fn threshold(picture: &Array2<u8>, level: u8) -> Array2<u8> {
    let (h, w) = picture.dim();
    let mut out = Array2::zeros((h, w));
    for r in 0..h {
        for c in 0..w {
            if picture[[r, c]] > level {
                out[[r, c]] = 1;
            }
        }
    }
    out
}
