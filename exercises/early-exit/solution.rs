/// Whether `wanted` is one of the values.
fn contains(x: &[i32], wanted: i32) -> bool {
    // This reads all of `x`, so it loses when a match comes early. To get
    // both gains, search `x.chunks(64)` like this, and stop between chunks.
    let mut found = false;
    for &v in x {
        found |= v == wanted;
    }
    found
}
