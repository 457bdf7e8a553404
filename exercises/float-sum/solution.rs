/// The sum of the values.
fn total(x: &[f64]) -> f64 {
    // Four totals that do not wait for each other. We chose the new order
    // of the additions, so the compiler does not have to change it.
    let mut totals = [0.0; 4];
    let (chunks, rest) = x.as_chunks::<4>();
    for chunk in chunks {
        for (total, &v) in totals.iter_mut().zip(chunk) {
            *total += v;
        }
    }
    totals.iter().chain(rest).sum()
}
