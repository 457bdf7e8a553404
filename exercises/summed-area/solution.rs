use ndarray::{Array1, Array2, Zip};

/// Each entry is the sum of the rectangle from the top left corner to it.
fn summed_area(picture: &Array2<u8>) -> Array2<u32> {
    let mut table = Array2::zeros(picture.dim());
    let mut above = Array1::<u32>::zeros(picture.ncols());
    for (row, pixels) in table.rows_mut().into_iter().zip(picture.rows()) {
        let mut left = 0;
        Zip::from(row).and(pixels).and(&mut above).for_each(|entry, &pixel, above| {
            left += u32::from(pixel);
            *above += left;
            *entry = *above;
        });
    }
    table
}
