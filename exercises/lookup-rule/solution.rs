use ndarray::{Array2, Zip};

/// Each cell's next state, read from row `alive` and column `n` of `table`.
fn look_up(table: &Array2<u8>, alive: &Array2<u8>, n: &Array2<u8>) -> Array2<u8> {
    // An array cannot be an index in ndarray. `Zip` is the Rust for this.
    let entry = |&alive: &u8, &n: &u8| table[[alive as usize, n as usize]];
    Zip::from(alive).and(n).map_collect(entry)
}
