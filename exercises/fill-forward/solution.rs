use ndarray::prelude::*;

/// `x`, with each NaN replaced by the last known value before it.
fn fill_forward(x: &Array1<f64>) -> Array1<f64> {
    // Unlike numpy, this can carry the value itself, and needs no table of positions.
    // It carries the bits, because a choice between two integers needs no branch.
    let mut last = f64::NAN.to_bits();
    Array1::from_iter(x.iter().map(|&v| {
        last = if v.is_nan() { last } else { v.to_bits() };
        f64::from_bits(last)
    }))
}
