use ndarray::prelude::*;

/// The number of steps until each walker is `distance` away, or 0.
fn first_arrival(steps: &Array2<i32>, distance: i32) -> Array1<usize> {
    let (walkers, time) = steps.dim();
    let mut out = Array1::zeros(walkers);
    for i in 0..walkers {
        let mut place = 0;
        for t in 0..time {
            place += steps[[i, t]];
            if out[i] == 0 && place.abs() >= distance {
                out[i] = t + 1;
            }
        }
    }
    out
}
