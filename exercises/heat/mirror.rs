use ndarray::{Array2, s};

/// One time step. Each inner point gains `rate * (north + south + west + east - 4 * itself)`,
/// all from the old temperatures. The outermost points are walls, and keep theirs.
fn diffuse(plate: &mut Array2<f64>, rate: f64) {
    // Each operator is a pass over the plate. One `Zip` does all the arithmetic in one.
    let around = &plate.slice(s![..-2, 1..-1])
        + &plate.slice(s![2.., 1..-1])
        + &plate.slice(s![1..-1, ..-2])
        + &plate.slice(s![1..-1, 2..]);
    let change = around - &plate.slice(s![1..-1, 1..-1]) * 4.0;
    plate.slice_mut(s![1..-1, 1..-1]).scaled_add(rate, &change);
}
