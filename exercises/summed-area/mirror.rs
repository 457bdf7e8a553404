use ndarray::{Array2, Axis};

/// Each entry is the sum of the rectangle from the top left corner to it.
fn summed_area(picture: &Array2<u8>) -> Array2<u32> {
    // This makes three passes over the table, where one is enough.
    let mut table = picture.mapv(u32::from);
    table.accumulate_axis_inplace(Axis(0), |&above, v| *v += above);
    table.accumulate_axis_inplace(Axis(1), |&left, v| *v += left);
    table
}
