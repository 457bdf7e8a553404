use ndarray::{Array2, Zip};

/// Each cell's next state, read from row `alive` and column `n` of `table`.
fn look_up(table: &Array2<u8>, alive: &Array2<u8>, n: &Array2<u8>) -> Array2<u8> {
    todo!("walk `alive` and `n` together, and index only the table")
}
