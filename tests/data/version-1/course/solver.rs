// solver, from chapter 2: Views and shifts
//
// Put it all together, from memory: run Conway's Life for `k` generations, and
// count the live cells. Cells beyond the edge are dead. A loop over the
// generations is fine.
//
// Example
//   field (3, 4)    k    answer
//   1  1  0  0      2    4
//   1  0  0  0
//   0  0  0  1
//
// The same job as a plain loop
//   fn solve(field: ArrayView2<u8>, k: usize) -> usize {
//       let (h, w) = field.dim();
//       let mut field = field.to_owned();
//       for _ in 0..k {
//           let old = field.clone();
//           for r in 0..h {
//               for c in 0..w {
//                   let mut n = 0;
//                   for i in r.saturating_sub(1)..h.min(r + 2) {
//                       for j in c.saturating_sub(1)..w.min(c + 2) {
//                           if (i, j) != (r, c) {
//                               n += old[[i, j]];
//                           }
//                       }
//                   }
//                   let alive = old[[r, c]] == 1;
//                   field[[r, c]] = u8::from(n == 3 || (n == 2 && alive));
//               }
//           }
//       }
//       field.iter().map(|&cell| usize::from(cell)).sum()
//   }
//
// Check it with: veclife learn check solver --lang rust

use ndarray::{Array2, ArrayView2, Zip, s};

/// How many cells are alive after `k` generations.
fn solve(field: ArrayView2<u8>, k: usize) -> usize {
    todo!("pad, step k times, count: without looking at src/methods/slices.rs")
}
