use ndarray::{Array1, Zip, s};

/// The mean of each run of `window` values that fits inside `x`.
fn moving_average(x: &Array1<f64>, window: usize) -> Array1<f64> {
    // At each step one value enters the window, and one leaves it.
    let mut total = x.slice(s![..window - 1]).sum();
    let (entering, leaving) = (x.slice(s![window - 1..]), x.slice(s![..=x.len() - window]));
    Zip::from(entering).and(leaving).map_collect(|enters, leaves| {
        let whole = total + enters;
        total += enters - leaves;
        whole / window as f64
    })
}
