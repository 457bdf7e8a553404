/// Writes each cell's next state into `next`.
fn rule(alive: &[u8], n: &[u8], next: &mut [u8]) {
    for i in 0..next.len() {
        next[i] = u8::from(n[i] == 3 || (n[i] == 2 && alive[i] == 1));
    }
}
