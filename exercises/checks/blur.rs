#[path = "show.rs"]
mod show;

use ndarray::{Array2, array};

use super::blur;
use show::check;

#[test]
fn a_bright_pixel_spreads_over_nine() {
    let given = array![[0.0, 0.0, 0.0, 0.0], [0.0, 9.0, 0.0, 0.0], [0.0, 0.0, 0.0, 0.0]];
    let expected = array![[1.0, 1.0, 1.0, 0.0], [1.0, 1.0, 1.0, 0.0], [1.0, 1.0, 1.0, 0.0]];
    check(&given, &expected, blur);
}

#[test]
fn the_edges_darken() {
    let expected = array![[0.4, 0.6, 0.6, 0.4], [0.6, 0.9, 0.9, 0.6], [0.4, 0.6, 0.6, 0.4]];
    check(&Array2::from_elem((3, 4), 0.9), &expected, blur);
}

#[test]
fn a_single_row_blurs_sideways() {
    check(&array![[1.0, 2.0, 4.0]], &(array![[3.0, 7.0, 6.0]] / 9.0), blur);
}
