use ndarray::{Zip, prelude::*};

/// The median of each run of `2 * reach + 1` values that fits inside `x`.
fn window_median(x: &Array1<f64>, reach: usize) -> Array1<f64> {
    // This sorts all the windows at once. `sorted[0]` holds the least value of each, and so on.
    let count = x.len() - 2 * reach;
    let mut sorted: Vec<Array1<f64>> = Vec::new();
    for start in 0..=2 * reach {
        let mut next = x.slice(s![start..start + count]).to_owned();
        for place in &mut sorted {
            // The lower value stays, and the higher moves on. Every window does the same work.
            Zip::from(place).and(&mut next).for_each(|a, b| (*a, *b) = (a.min(*b), a.max(*b)));
        }
        // The places above the middle are never needed.
        if start <= reach {
            sorted.push(next);
        }
    }
    sorted.pop().unwrap()
}
