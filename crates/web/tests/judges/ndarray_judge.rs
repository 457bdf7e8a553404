//! Prints what ndarray selects with each `s![]` in `cases.in`, or `null` where it panics.

use std::panic;

use ndarray::{ArrayD, NewAxis, SliceInfoElem, s};

include!("cases.in");

fn judge((rows, columns): (usize, usize), slice: &[SliceInfoElem]) -> String {
    let places = ArrayD::from_shape_fn(vec![rows, columns], |place| place[0] * columns + place[1]);
    let selected = places.slice(slice);
    format!("[{:?}, {:?}]", selected.shape(), selected.iter().collect::<Vec<_>>())
}

fn main() {
    panic::set_hook(Box::new(|_| {}));
    for case in CASES {
        println!("{}", panic::catch_unwind(case).unwrap_or("null".into()));
    }
}
