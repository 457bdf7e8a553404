//! Figures about a generation, and about how well a picture was dithered.

mod census;
pub mod command;
mod packed;

use ndarray::{Array2, ArrayView2};
use ndarray_stats::DeviationExt;
use veclife_formats::dither::floyd_steinberg;

use crate::methods::run::Run;
use crate::slices;
use crate::{EvolveOptions, Field};
use census::Census;

pub struct Generation {
    pub population: usize,
    pub density: f64,
    /// Since the generation before.
    pub births: usize,
    pub deaths: usize,
    /// How many cells, live or dead, have 0, 1, ... 8 live neighbours.
    pub histogram: [usize; 9],
}

/// The figures of generation 0, 1, 2 and so on, without end.
pub fn generations(field: &mut Field, options: EvolveOptions) -> impl Iterator<Item = Generation> {
    let (h, w) = field.dim();
    let mut run = Run::new(field, options, 1);
    let mut last: Option<Census> = None;
    std::iter::repeat_with(move || {
        if last.is_some() {
            run.advance(1, &mut |_| true);
        }
        let census = match run.packed() {
            Some(cells) => packed::census(cells, w),
            None => Census::of(run.unpack()),
        };
        let Census { population, histogram, .. } = census;
        let (births, before) = last
            .replace(census)
            .map_or((0, population), |last| (last.births_next, last.population));
        let density = population as f64 / (h * w).max(1) as f64;
        Generation { population, density, births, deaths: before + births - population, histogram }
    })
}

/// How far the dither, blurred 3x3 as the eye would, is from the original, in grey levels.
pub struct DitherError {
    pub mean_absolute: f64,
    pub root_mean_square: f64,
}

/// The picture has at least one pixel.
pub fn dither_error(grey: ArrayView2<u8>) -> DitherError {
    let mut cells = Array2::zeros(grey.dim());
    floyd_steinberg(grey, cells.view_mut());
    let blurred = white_share(cells.view()) * 255.0;
    let original = grey.mapv(f64::from);
    DitherError {
        mean_absolute: blurred.mean_abs_err(&original).expect("the shapes are equal"),
        root_mean_square: blurred.root_mean_sq_err(&original).expect("the shapes are equal"),
    }
}

/// The share of each 3x3 block, cut at the edges, that is white. Life's own sum does the work.
fn white_share(cells: ArrayView2<u8>) -> Array2<f64> {
    let block_sum = |values: Array2<u8>| {
        let field = Field::new(values.view()).expect("the values are 0 and 1");
        (slices::neighbours(field.padded_array()) + values).mapv(f64::from)
    };
    block_sum(1 - &cells) / block_sum(Array2::ones(cells.dim()))
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;
    use ndarray::array;

    use super::*;

    #[test]
    fn the_blur_averages_only_the_pixels_inside_the_picture() {
        let shares = white_share(array![[1, 0, 0], [0, 0, 0]].view());
        assert_abs_diff_eq!(shares, array![[0.75, 5.0 / 6.0, 1.0], [0.75, 5.0 / 6.0, 1.0]]);
    }

    #[test]
    fn the_dither_error_of_two_grey_pixels_can_be_worked_by_hand() {
        // They dither to black and white, so both blur to 127.5: 27.5 and 72.5 away.
        let error = dither_error(array![[100, 200]].view());
        assert_abs_diff_eq!(error.mean_absolute, 50.0);
        assert_abs_diff_eq!(error.root_mean_square, 3006.25f64.sqrt(), epsilon = 1e-9);
    }
}
