use ndarray::prelude::*;

/// The next `u` and `v`, inside the border.
fn react(u: &Array2<f64>, v: &Array2<f64>, feed: f64) -> (Array2<f64>, Array2<f64>) {
    let (h, w) = (u.nrows() - 2, u.ncols() - 2);
    let (mut new_u, mut new_v) = (Array2::zeros((h, w)), Array2::zeros((h, w)));
    for r in 1..h + 1 {
        for c in 1..w + 1 {
            let (a, b) = (u[[r, c]], v[[r, c]]);
            let spread_u = u[[r - 1, c]] + u[[r + 1, c]] + u[[r, c - 1]] + u[[r, c + 1]] - 4.0 * a;
            let spread_v = v[[r - 1, c]] + v[[r + 1, c]] + v[[r, c - 1]] + v[[r, c + 1]] - 4.0 * b;
            new_u[[r - 1, c - 1]] = a + 0.2 * spread_u - a * b * b + feed * (1.0 - a);
            new_v[[r - 1, c - 1]] = b + 0.1 * spread_v + a * b * b - feed * b;
        }
    }
    (new_u, new_v)
}
