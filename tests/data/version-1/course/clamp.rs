// clamp, from chapter 1: Whole arrays and masks
//
// Bring every value into the range from `low` to `high`. The loop below does this
// one cell at a time. Get the same answer with an operation on the whole array.
//
// Example
//   x (2, 3)         low    high    answer (2, 3)
//    -7  0.5    2    -2     3        -2  0.5    2
//     4   -1    9                     3   -1    3
//
// The same job as a plain loop
//   fn clamp(x: &Array2<f64>, low: f64, high: f64) -> Array2<f64> {
//       let (h, w) = x.dim();
//       let mut out = Array2::zeros((h, w));
//       for r in 0..h {
//           for c in 0..w {
//               out[[r, c]] = x[[r, c]].max(low).min(high);
//           }
//       }
//       out
//   }
//
// Check it with: veclife learn check clamp --lang rust

use ndarray::Array2;

/// `x`, with every value brought into the range from `low` to `high`.
fn clamp(x: &Array2<f64>, low: f64, high: f64) -> Array2<f64> {
    todo!("one operation on the whole array")
}
