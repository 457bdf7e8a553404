use ndarray::prelude::*;

/// The pull of all the other bodies on each body.
fn pulls(places: &Array2<f64>, masses: &Array1<f64>) -> Array2<f64> {
    let (n, d) = places.dim();
    let mut out = Array2::zeros((n, d));
    for i in 0..n {
        for j in 0..n {
            if i != j {
                let mut square = 0.0;
                for k in 0..d {
                    square += (places[[j, k]] - places[[i, k]]).powi(2);
                }
                for k in 0..d {
                    let gap = places[[j, k]] - places[[i, k]];
                    out[[i, k]] += masses[j] * gap / (square * f64::sqrt(square));
                }
            }
        }
    }
    out
}
