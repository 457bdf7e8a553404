/// Raises each value of `best` to the one in `x`, if that is higher.
fn keep_highest(best: &mut [u8], x: &[u8]) {
    // Every turn now stores a value, and `max` only picks which.
    for (best, &v) in best.iter_mut().zip(x) {
        *best = v.max(*best);
    }
}
