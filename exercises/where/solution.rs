use ndarray::{Array2, Zip};

/// `x`, with each negative value replaced by the one from `spare`.
fn fill_gaps(x: &Array2<f64>, spare: &Array2<f64>) -> Array2<f64> {
    // ndarray has no `where`. `Zip` is the better Rust: it needs no mask.
    let choose = |&x: &f64, &spare: &f64| if x < 0.0 { spare } else { x };
    Zip::from(x).and(spare).map_collect(choose)
}
