//! Prints the answer of each wrong or cured program in `cases.in`.
#![allow(dead_code)]

use ndarray::{Array2, array, s};

fn pad(field: Array2<u8>) -> Array2<u8> {
    let mut padded = Array2::zeros((field.nrows() + 2, field.ncols() + 2));
    padded.slice_mut(s![1..-1, 1..-1]).assign(&field);
    padded
}

fn alive(field: &Array2<u8>) -> usize {
    field.iter().filter(|&&cell| cell == 1).count()
}

include!("cases.in");
