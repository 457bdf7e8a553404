/// Whether `wanted` is one of the values.
fn contains(x: &[i32], wanted: i32) -> bool {
    let mut found = false;
    for &v in x {
        found |= v == wanted;
        if found {
            break;
        }
    }
    found
}
