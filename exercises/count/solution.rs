use ndarray::{Array2, Zip};

/// How many pixels pass 255 when the two pictures are added.
fn count_too_bright(a: &Array2<u8>, b: &Array2<u8>) -> usize {
    // A packed instruction holds more counts of `u32` than of `usize`, and one row fits in a `u32`.
    let mut count = 0;
    for (a, b) in a.rows().into_iter().zip(b.rows()) {
        count += Zip::from(a).and(b).fold(0, |n, &a, &b| n + u32::from(a > 255 - b)) as usize;
    }
    count
}
