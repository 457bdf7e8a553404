use ndarray::{Zip, prelude::*};

/// Where the picture is greater than the pattern, laid over it again and again.
fn dither(picture: &Array2<u8>, pattern: &Array2<u8>) -> Array2<bool> {
    todo!("lay enough copies of the pattern, and cut them to size")
}
