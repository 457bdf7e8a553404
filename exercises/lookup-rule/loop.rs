use ndarray::Array2;

/// Each cell's next state, read from row `alive` and column `n` of `table`.
fn look_up(table: &Array2<u8>, alive: &Array2<u8>, n: &Array2<u8>) -> Array2<u8> {
    let (h, w) = alive.dim();
    let mut out = Array2::zeros((h, w));
    for r in 0..h {
        for c in 0..w {
            let (row, column) = (alive[[r, c]], n[[r, c]]);
            out[[r, c]] = table[[usize::from(row), usize::from(column)]];
        }
    }
    out
}
