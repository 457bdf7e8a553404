//! Exercise 7: the whole problem, for the judge.

use ndarray::{Array2, ArrayView2, Zip, s};

/// How many cells are alive after `k` generations.
fn solve(field: ArrayView2<u8>, k: usize) -> usize {
    let (h, w) = field.dim();
    let mut padded = Array2::<u8>::zeros((h + 2, w + 2));
    padded.slice_mut(s![1..-1, 1..-1]).assign(&field);
    for _ in 0..k {
        let mut n = Array2::<u8>::zeros((h, w));
        for (r, c) in [(0, 0), (0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1), (2, 2)] {
            n += &padded.slice(s![r..r + h, c..c + w]);
        }
        Zip::from(padded.slice_mut(s![1..-1, 1..-1])).and(&n).for_each(|alive, &n| {
            *alive = u8::from((n == 3) | ((n == 2) & (*alive == 1)));
        });
    }
    padded.iter().map(|&cell| usize::from(cell)).sum()
}

fn main() -> Result<(), veclife::Error> {
    let input = veclife::read(std::io::stdin(), Default::default())?;
    println!("{}", solve(input.field.cells(), input.generations.unwrap_or(1)));
    Ok(())
}
