//! The functions that test_rust.py calls.

use ndarray::prelude::*;
use num_complex::Complex;

fn add_to(mut x: ArrayViewMut2<f64>, y: &ArrayRef2<f64>) -> (usize, usize) {
    x += &y.view();
    (x.as_ptr().addr(), y.as_ptr().addr())
}

fn every_form(
    a: Array2<f64>,
    b: &Array2<f64>,
    c: &mut Array2<f64>,
    d: &ArrayRef2<f64>,
    e: &mut ArrayRef2<f64>,
    f: ArrayView2<f64>,
    g: ArrayViewMut2<f64>,
    h: &ArrayView2<f64>,
    i: &mut ArrayViewMut2<f64>,
    j: Vec<f64>,
    k: &[f64],
    l: &mut [f64],
) -> (Array2<f64>, Vec<f64>) {
    for mut written in [c.view_mut(), e.view_mut(), g, i.view_mut()] {
        written.scaled_add(1.0, &(&a + b));
    }
    for (position, l) in l.iter_mut().enumerate() {
        *l += j[position] * k[position];
    }
    (a - 2.0 * &d.view() + &f * h, j.iter().zip(k).map(|(j, k)| j - k).collect())
}

fn made() -> (Array2<i16>, usize) {
    let array = array![[1, 2, 3], [4, 5, 6]].reversed_axes().slice_move(s![..;-1, ..]);
    let address = array.as_ptr().addr();
    (array, address)
}

type Z = Complex<f32>;

fn mixed((scale, flag): (f32, bool), z: &[Z], lambda: u64) -> ((f32, bool), u64, Z, Vec<Z>) {
    ((scale, !flag), lambda, z[0], z.iter().map(|z| z * scale).collect())
}

fn count(mask: ArrayViewD<bool>) -> usize {
    mask.iter().filter(|&&cell| cell).count()
}

fn fails(x: &mut Array1<f64>, how: u8) -> Result<(), Box<dyn std::error::Error>> {
    x[0] += 1.0;
    match how {
        0 => return Err("no good".into()),
        1 => panic!("how = {how}"),
        2 => *x += &Array1::zeros(7),
        3 => *x = Array1::zeros(5),
        _ => {}
    }
    Ok(())
}
