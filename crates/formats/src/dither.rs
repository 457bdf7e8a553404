//! Floyd-Steinberg dithering, equal bit for bit to Pillow's `convert("1")`.
//!
//! This loop cannot be turned into slices: each pixel needs the error of the one before it.

use ndarray::{Array2, ArrayView2, ArrayViewMut2};

use super::{Input, ReadOptions, draw};
use crate::Error;

/// Dithers grey levels into a field.
pub fn from_grey(grey: Array2<u8>, options: &ReadOptions) -> Result<Input, Error> {
    let input = draw(grey.dim(), options, |cells| floyd_steinberg(grey.view(), cells))?;
    Ok(Input { grey: Some(grey), ..input })
}

/// Makes each cell alive (black) or dead (white), passing the error on to later pixels.
pub fn floyd_steinberg(grey: ArrayView2<u8>, mut cells: ArrayViewMut2<u8>) {
    // Errors in sixteenths, with a spare place at each end for what falls off the picture.
    let mut this_row = vec![0i16; grey.ncols() + 2];
    let mut next_row = this_row.clone();
    for (levels, mut cells) in grey.rows().into_iter().zip(cells.rows_mut()) {
        for (c, (&level, cell)) in levels.iter().zip(&mut cells).enumerate() {
            let wanted = (i16::from(level) + this_row[c + 1] / 16).clamp(0, 255);
            let white = wanted > 128;
            *cell = u8::from(!white);
            let error = wanted - if white { 255 } else { 0 };
            this_row[c + 2] += 7 * error;
            next_row[c] += 3 * error;
            next_row[c + 1] += 5 * error;
            next_row[c + 2] += error;
        }
        std::mem::swap(&mut this_row, &mut next_row);
        next_row.fill(0);
    }
}
