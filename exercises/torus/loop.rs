use ndarray::Array2;

/// Fills the border with the cells from the opposite edges.
fn wrap_border(padded: &mut Array2<u8>) {
    let (h, w) = (padded.nrows() - 2, padded.ncols() - 2);
    for r in 0..h + 2 {
        for c in 0..w + 2 {
            if r == 0 || r == h + 1 || c == 0 || c == w + 1 {
                let opposite = [(r + h - 1) % h + 1, (c + w - 1) % w + 1];
                padded[[r, c]] = padded[opposite];
            }
        }
    }
}
