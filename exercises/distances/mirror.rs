use ndarray::{Array2, Axis, NewAxis, s};

/// The distance from each row of `a` to each row of `b`.
fn distances(a: &Array2<f64>, b: &Array2<f64>) -> Array2<f64> {
    // This builds two arrays of shape (n, m, d), and its inner loops have only d turns.
    let a = a.slice(s![.., NewAxis, ..]);
    let b = b.slice(s![NewAxis, .., ..]);
    let gaps = &a - &b; // (n, m, d)
    gaps.pow2().sum_axis(Axis(2)).sqrt()
}
