//! The walkthrough: eight views added together, then one `Zip`.

use ndarray::{Array2, ArrayViewMut2, Zip, s};

/// How many live neighbours each cell has: the field shifted eight ways, and added up.
#[rustfmt::skip]
pub fn neighbours(padded: &Array2<u8>) -> Array2<u8> {
    // North-west, north, north-east; then west and east; then south-west, south, south-east.
      &padded.slice(s![..-2, ..-2])  + &padded.slice(s![..-2, 1..-1]) + &padded.slice(s![..-2, 2..])
    + &padded.slice(s![1..-1, ..-2])                                  + &padded.slice(s![1..-1, 2..])
    + &padded.slice(s![2.., ..-2])   + &padded.slice(s![2.., 1..-1])  + &padded.slice(s![2.., 2..])
}

/// A cell is alive next if it has three neighbours, or has two and is alive now.
pub fn rule(alive: ArrayViewMut2<u8>, n: &Array2<u8>) {
    Zip::from(alive).and(n).for_each(|alive, &n| {
        *alive = u8::from((n == 3) | ((n == 2) & (*alive == 1)));
    });
}

/// One generation. Only the inside is written, so the border stays dead.
pub fn step(padded: &mut Array2<u8>) {
    let n = neighbours(padded);
    let alive = padded.slice_mut(s![1..-1, 1..-1]);
    rule(alive, &n);
}
