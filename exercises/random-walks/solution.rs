use ndarray::prelude::*;

/// The number of steps until each walker is `distance` away, or 0.
fn first_arrival(steps: &Array2<i32>, distance: i32) -> Array1<usize> {
    // Unlike numpy, this needs no table of places, and each walk stops when it arrives.
    steps.map_axis(Axis(1), |walk| {
        let mut place = 0;
        let arrives = |step| {
            place += step;
            i32::abs(place) >= distance
        };
        walk.iter().position(arrives).map_or(0, |t| t + 1)
    })
}
