use ndarray::Array2;

/// How many pixels pass 255 when the two pictures are added.
fn count_too_bright(a: &Array2<u8>, b: &Array2<u8>) -> usize {
    let (h, w) = a.dim();
    let mut count = 0;
    for r in 0..h {
        for c in 0..w {
            if u16::from(a[[r, c]]) + u16::from(b[[r, c]]) > 255 {
                count += 1;
            }
        }
    }
    count
}
