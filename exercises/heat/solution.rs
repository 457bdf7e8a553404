//! Exercise 6: heat diffusion, a stencil of your own.

use ndarray::{Array2, Zip, s};

/// One time step. Each inner point gains `rate * (north + south + west + east - 4 * itself)`,
/// all from the old temperatures. The outermost points are walls, and keep theirs.
fn diffuse(plate: &mut Array2<f64>, rate: f64) {
    let old = plate.clone();
    Zip::from(plate.slice_mut(s![1..-1, 1..-1]))
        .and(old.slice(s![..-2, 1..-1]))
        .and(old.slice(s![2.., 1..-1]))
        .and(old.slice(s![1..-1, ..-2]))
        .and(old.slice(s![1..-1, 2..]))
        .for_each(|here, north, south, west, east| {
            *here += rate * (north + south + west + east - 4.0 * *here);
        });
}

#[path = "../checks/heat.rs"]
mod checks;
