//! Scaling a grey picture down with a Lanczos filter, one axis at a time.

use std::f64::consts::PI;

use ndarray::{Array1, Array2, ArrayView2};

use crate::Error;

/// Lobes of the filter on each side of its centre.
const LOBES: f64 = 3.0;
/// Weights are whole numbers up to this, so their sums are exact. Otherwise the last bit of `sin`,
/// which differs between systems, would decide how a smooth fade's halves are rounded.
const FULL_WEIGHT: f64 = (1 << 22) as f64;

/// The picture at the largest size within `height` by `width` that keeps its proportions.
pub fn scale_down(grey: Array2<u8>, (height, width): (usize, usize)) -> Result<Array2<u8>, Error> {
    if height == 0 || width == 0 {
        let message = format!("cannot fit a picture in {height}x{width}, expected at least 1x1");
        return Err(Error::Invalid(message));
    }
    let (h, w) = (grey.nrows() as f64, grey.ncols() as f64);
    let scale = (height as f64 / h).min(width as f64 / w);
    if scale >= 1.0 {
        return Ok(grey);
    }
    let [height, width] = [h, w].map(|side| (side * scale).round().max(1.0) as usize);
    let shorter = fewer_rows(grey.view(), height);
    let narrower = fewer_rows(shorter.t().as_standard_layout().view(), width);
    Ok(narrower.t().as_standard_layout().into_owned())
}

/// Each new row is a weighted sum of whole old rows.
fn fewer_rows(old: ArrayView2<u8>, rows: usize) -> Array2<u8> {
    let ratio = old.nrows() as f64 / rows as f64;
    let mut new = Array2::zeros((rows, old.ncols()));
    for (index, mut row) in new.rows_mut().into_iter().enumerate() {
        let centre = (index as f64 + 0.5) * ratio;
        let first = (centre - LOBES * ratio).max(0.0) as usize;
        let end = ((centre + LOBES * ratio).ceil() as usize).min(old.nrows());
        let mut sum = Array1::<f64>::zeros(old.ncols());
        let mut total_weight = 0.0;
        for source in first..end {
            let weight = (FULL_WEIGHT * lanczos((source as f64 + 0.5 - centre) / ratio)).round();
            sum.zip_mut_with(&old.row(source), |sum, &level| {
                *sum += weight * f64::from(level);
            });
            total_weight += weight;
        }
        // The cast clamps the filter's overshoot to 0..=255.
        row.zip_mut_with(&sum, |level, sum| *level = (sum / total_weight + 0.5) as u8);
    }
    new
}

fn lanczos(x: f64) -> f64 {
    let sinc = |x: f64| {
        if x == 0.0 { 1.0 } else { (PI * x).sin() / (PI * x) }
    };
    if x.abs() < LOBES { sinc(x) * sinc(x / LOBES) } else { 0.0 }
}
