use ndarray::{Zip, prelude::*};

/// The level of each tank after each day.
fn levels(flows: &Array2<f64>, capacity: f64) -> Array2<f64> {
    let (mut out, mut levels) = (Array2::zeros(flows.dim()), Array1::<f64>::zeros(flows.ncols()));
    for (today, flows) in out.rows_mut().into_iter().zip(flows.rows()) {
        Zip::from(today).and(flows).and(&mut levels).for_each(|today, flow, level| {
            *level = (*level + flow).clamp(0.0, capacity);
            *today = *level;
        });
    }
    out
}
