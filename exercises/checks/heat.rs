#[path = "show.rs"]
mod show;

use ndarray::{Array2, array, s};

use super::diffuse;
use show::check;

fn after(steps: usize, rate: f64, plate: &Array2<f64>) -> Array2<f64> {
    let mut plate = plate.clone();
    (0..steps).for_each(|_| diffuse(&mut plate, rate));
    plate
}

#[test]
fn a_hot_point_warms_four_neighbours_but_not_the_walls() {
    let mut given = Array2::zeros((4, 5));
    given[[1, 2]] = 10.0;
    let expected = array![
        [0.0, 0.0, 0.0, 0.0, 0.0],
        [0.0, 1.0, 6.0, 1.0, 0.0],
        [0.0, 0.0, 1.0, 0.0, 0.0],
        [0.0, 0.0, 0.0, 0.0, 0.0],
    ];
    check(&given, &expected, |plate| after(1, 0.1, plate));
}

#[test]
fn between_sloping_walls_the_plate_settles_to_the_same_slope() {
    let slope = Array2::from_shape_fn((4, 5), |(r, c)| (3 * r + 10 * c) as f64);
    let mut given = slope.clone();
    given.slice_mut(s![1..-1, 1..-1]).fill(0.0);
    check(&given, &slope, |plate| after(300, 0.2, plate));
}
