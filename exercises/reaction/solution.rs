use ndarray::{Zip, prelude::*};

/// The next `u` and `v`, inside the border.
fn react(u: &Array2<f64>, v: &Array2<f64>, feed: f64) -> (Array2<f64>, Array2<f64>) {
    let around = |x: &Array2<f64>| {
        let (north, south) = (x.slice(s![..-2, 1..-1]), x.slice(s![2.., 1..-1]));
        let (west, east) = (x.slice(s![1..-1, ..-2]), x.slice(s![1..-1, 2..]));
        Zip::from(north).and(south).and(west).and(east).map_collect(|n, s, w, e| n + s + w + e)
    };
    // Each array holds the sums of the neighbours first, and then the new values.
    let (mut new_u, mut new_v) = (around(u), around(v));
    let (a, b) = (u.slice(s![1..-1, 1..-1]), v.slice(s![1..-1, 1..-1]));
    Zip::from(&mut new_u).and(&mut new_v).and(a).and(b).for_each(|u, v, &a, &b| {
        let reaction = a * b * b;
        *u = a + 0.2 * (*u - 4.0 * a) - reaction + feed * (1.0 - a);
        *v = b + 0.1 * (*v - 4.0 * b) + reaction - feed * b;
    });
    (new_u, new_v)
}
