use ndarray::Array2;

/// How many live neighbours each cell has. The result has no border.
fn neighbours(padded: &Array2<u8>) -> Array2<u8> {
    let (h, w) = (padded.nrows() - 2, padded.ncols() - 2);
    let mut n = Array2::zeros((h, w));
    for r in 0..h {
        for c in 0..w {
            for i in 0..3 {
                for j in 0..3 {
                    if (i, j) != (1, 1) {
                        n[[r, c]] += padded[[r + i, c + j]];
                    }
                }
            }
        }
    }
    n
}
