//! Timing some contenders against each other, for `bench` and `why`.

/// Seconds since some fixed moment. The caller brings it, because a browser has its own.
pub type Clock<'a> = &'a dyn Fn() -> f64;

/// A clock of this system.
pub fn clock() -> impl Fn() -> f64 {
    let start = std::time::Instant::now();
    move || start.elapsed().as_secs_f64()
}

pub fn seconds(clock: Clock, work: impl FnOnce()) -> f64 {
    let started = clock();
    work();
    // A clock may not tick during a tiny run, and rates divide by this.
    (clock() - started).max(1e-9)
}

/// Each contender's seconds in each round. Taking turns lets a noisy moment hit them all alike.
///
/// `lap` times the contender with this index once. `is_enough` is given the rounds so far, and
/// their seconds.
pub fn in_turn(
    clock: Clock,
    contenders: usize,
    lap: &mut dyn FnMut(usize) -> f64,
    is_enough: &dyn Fn(usize, f64) -> bool,
) -> Vec<Vec<f64>> {
    let (began, mut laps) = (clock(), vec![Vec::new(); contenders]);
    for round in 1.. {
        laps.iter_mut().enumerate().for_each(|(index, laps)| laps.push(lap(index)));
        if is_enough(round, clock() - began) {
            break;
        }
    }
    laps
}

/// There is at least one value.
pub fn median(values: &[f64]) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    (sorted[(sorted.len() - 1) / 2] + sorted[sorted.len() / 2]) / 2.0
}
