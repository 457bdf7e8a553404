use ndarray::{Array1, Array2, Zip};

/// For each point, the row number of its nearest centre.
fn nearest_centre(points: &Array2<f64>, centres: &Array2<f64>) -> Array1<usize> {
    // There are few centres and coordinates, so the points make the inner loop.
    let coordinates = points.t().as_standard_layout().into_owned(); // (d, n)
    let mut nearest = Array1::<usize>::zeros(points.nrows());
    let mut least = Array1::from_elem(points.nrows(), f64::INFINITY);
    for (number, centre) in centres.rows().into_iter().enumerate() {
        let mut squares = Array1::<f64>::zeros(points.nrows());
        for (to, from) in centre.iter().zip(coordinates.rows()) {
            squares.zip_mut_with(&from, |square, from| *square += (from - to).powi(2));
        }
        Zip::from(&mut nearest).and(&mut least).and(&squares).for_each(|nearest, least, &it| {
            // The numbers only rise, so `max` takes the nearer centre with no branch.
            *nearest = (*nearest).max(number * usize::from(it < *least));
            *least = least.min(it);
        });
    }
    nearest
}
