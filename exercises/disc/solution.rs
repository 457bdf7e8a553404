use ndarray::prelude::*;

/// The picture inside the disc, and 0 outside it.
fn disc(picture: &Array2<u8>, row: i32, column: i32, radius: i32) -> Array2<u8> {
    // Every row has the same distances across, so their squares are worked out once.
    let across = Array1::from_iter((0..picture.ncols() as i32).map(|c| (c - column).pow(2)));
    let mut out = picture.clone();
    for (r, mut line) in (0..).zip(out.rows_mut()) {
        let room = radius.pow(2) - i32::pow(r - row, 2);
        line.zip_mut_with(&across, |pixel, &square| *pixel *= u8::from(square <= room));
    }
    out
}
