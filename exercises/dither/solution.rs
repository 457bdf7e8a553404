use ndarray::{Zip, prelude::*};

/// Where the picture is greater than the pattern, laid over it again and again.
fn dither(picture: &Array2<u8>, pattern: &Array2<u8>) -> Array2<bool> {
    let mut out = Array2::from_elem(picture.dim(), false);
    for (first, levels) in pattern.rows().into_iter().enumerate().take(picture.nrows()) {
        // One row of the pattern, as wide as the picture, serves all the rows that it lies on.
        let cover = Array1::from_iter(levels.iter().copied().cycle().take(picture.ncols()));
        let rows = s![first..;pattern.nrows(), ..];
        Zip::from(out.slice_mut(rows))
            .and(picture.slice(rows))
            .and_broadcast(&cover)
            .for_each(|dot, pixel, level| *dot = pixel > level);
    }
    out
}
