use ndarray::Array2;

/// Each entry is the sum of the rectangle from the top left corner to it.
fn summed_area(picture: &Array2<u8>) -> Array2<u32> {
    let (h, w) = picture.dim();
    let mut table = Array2::zeros((h, w));
    for r in 0..h {
        let mut row_so_far = 0;
        for c in 0..w {
            row_so_far += u32::from(picture[[r, c]]);
            let above = if r > 0 { table[[r - 1, c]] } else { 0 };
            table[[r, c]] = above + row_so_far;
        }
    }
    table
}
