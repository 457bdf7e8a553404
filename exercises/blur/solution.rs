//! Exercise 3: a 3x3 blur from the same slices.

use ndarray::{Array1, Array2, Zip, s};

/// The mean of each pixel's 3x3 block. Pixels beyond the edge count as 0.
fn blur(picture: &Array2<f64>) -> Array2<f64> {
    let (h, w) = picture.dim();
    let mut out = Array2::zeros((h, w));
    // One row at a time: add the rows around it, and then three shifted views of that sum.
    let mut sums = Array1::<f64>::zeros(w + 2);
    for (r, row) in out.rows_mut().into_iter().enumerate() {
        let mut middle = sums.slice_mut(s![1..-1]);
        middle.fill(0.0);
        for near in r.saturating_sub(1)..h.min(r + 2) {
            middle += &picture.row(near);
        }
        let [west, here, east] = [0, 1, 2].map(|c| sums.slice(s![c..c + w]));
        Zip::from(west).and(here).and(east).map_assign_into(row, |a, b, c| (a + b + c) / 9.0);
    }
    out
}

#[path = "../checks/blur.rs"]
mod checks;
