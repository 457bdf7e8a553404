//! One cell at a time: a double loop, two buffers and a dead border.

use ndarray::Array2;

/// Writes the generation after `old` into `new`. The border means no cell is a special case.
#[rustfmt::skip]
pub fn step(old: &Array2<u8>, new: &mut Array2<u8>) {
    let (rows, columns) = old.dim();
    for r in 1..rows - 1 {
        for c in 1..columns - 1 {
            let n = old[[r - 1, c - 1]] + old[[r - 1, c]] + old[[r - 1, c + 1]]
                  + old[[r, c - 1]]                       + old[[r, c + 1]]
                  + old[[r + 1, c - 1]] + old[[r + 1, c]] + old[[r + 1, c + 1]];
            new[[r, c]] = u8::from(n == 3 || (n == 2 && old[[r, c]] == 1));
        }
    }
}
