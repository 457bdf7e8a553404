use ndarray::{Zip, prelude::*};

/// The picture inside the disc, and 0 outside it.
fn disc(picture: &Array2<u8>, row: i32, column: i32, radius: i32) -> Array2<u8> {
    todo!("make a mask from the row numbers and the column numbers")
}
