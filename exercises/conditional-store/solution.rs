/// Raises each value of `best` to the one in `x`, if that is higher.
fn keep_highest(best: &mut [u8], x: &[u8]) {
    // The `if` now only picks a value, and every turn stores one.
    for (best, &v) in best.iter_mut().zip(x) {
        *best = if v > *best { v } else { *best };
    }
}
