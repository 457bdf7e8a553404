use ndarray::Array2;

/// One time step. The outermost points are walls, and do not change.
fn diffuse(plate: &mut Array2<f64>, rate: f64) {
    let (h, w) = plate.dim();
    let old = plate.clone();
    for r in 1..h - 1 {
        for c in 1..w - 1 {
            let mut around = old[[r - 1, c]] + old[[r + 1, c]];
            around += old[[r, c - 1]] + old[[r, c + 1]];
            plate[[r, c]] += rate * (around - 4.0 * old[[r, c]]);
        }
    }
}
