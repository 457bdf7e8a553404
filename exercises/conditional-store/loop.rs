/// Raises each value of `best` to the one in `x`, if that is higher.
fn keep_highest(best: &mut [u8], x: &[u8]) {
    for (best, &v) in best.iter_mut().zip(x) {
        if v > *best {
            *best = v;
        }
    }
}
