use ndarray::{Array2, s};

/// The mean of each pixel's 3x3 block. Pixels beyond the edge count as 0.
fn blur(picture: &Array2<f64>) -> Array2<f64> {
    // Each `+=` is a pass over the whole picture, and there are nine.
    let (h, w) = picture.dim();
    let mut padded = Array2::zeros((h + 2, w + 2));
    padded.slice_mut(s![1..-1, 1..-1]).assign(picture);
    // A loop over nine views is still vectorised: each turn adds a whole array.
    let mut sum = Array2::<f64>::zeros((h, w));
    for r in 0..3 {
        for c in 0..3 {
            sum += &padded.slice(s![r..r + h, c..c + w]);
        }
    }
    sum / 9.0
}
