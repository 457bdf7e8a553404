use ndarray::prelude::*;

/// The `k` largest values of each row, with the largest first.
fn k_largest(x: &Array2<i8>, k: usize) -> Array2<i8> {
    let mut out = Array2::from_elem((x.nrows(), k), i8::MIN);
    for (mut best, row) in out.rows_mut().into_iter().zip(x.rows()) {
        // Few values beat the least of the best so far. The others cost one comparison.
        let mut least = i8::MIN;
        for &value in row.as_slice().unwrap() {
            if value > least {
                let mut moving = value;
                for place in &mut best {
                    (*place, moving) = (moving.max(*place), moving.min(*place));
                    least = *place;
                }
            }
        }
    }
    out
}
