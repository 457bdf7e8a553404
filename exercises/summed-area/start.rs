use ndarray::{Array2, Axis};

/// Each entry is the sum of the rectangle from the top left corner to it.
fn summed_area(picture: &Array2<u8>) -> Array2<u32> {
    todo!("one running sum along each axis")
}
