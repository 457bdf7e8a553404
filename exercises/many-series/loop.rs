use ndarray::prelude::*;

/// The level of each tank after each day.
fn levels(flows: &Array2<f64>, capacity: f64) -> Array2<f64> {
    let (days, tanks) = flows.dim();
    let mut out = Array2::zeros((days, tanks));
    for tank in 0..tanks {
        let mut level = 0.0;
        for day in 0..days {
            level = f64::clamp(level + flows[[day, tank]], 0.0, capacity);
            out[[day, tank]] = level;
        }
    }
    out
}
