use ndarray::{Zip, prelude::*};

/// The pull of all the other bodies on each body.
fn pulls(places: &Array2<f64>, masses: &Array1<f64>) -> Array2<f64> {
    let coordinates = places.t().as_standard_layout().into_owned(); // (d, n)
    let (mut out, mut gaps) = (Array2::zeros(places.dim()), coordinates.clone());
    let mut strengths = Array1::<f64>::zeros(masses.len());
    for (i, (mut pull, place)) in out.rows_mut().into_iter().zip(places.rows()).enumerate() {
        strengths.fill(0.0);
        Zip::from(gaps.rows_mut()).and(coordinates.rows()).and(place).for_each(|gaps, to, from| {
            Zip::from(gaps).and(to).and(&mut strengths).for_each(|gap, to, square| {
                *gap = to - from;
                *square += *gap * *gap;
            });
        });
        strengths[i] = f64::INFINITY;
        strengths.zip_mut_with(masses, |square, mass| *square = mass / (*square * square.sqrt()));
        Zip::from(&mut pull).and(gaps.rows()).for_each(|pull, gaps| *pull = gaps.dot(&strengths));
    }
    out
}
