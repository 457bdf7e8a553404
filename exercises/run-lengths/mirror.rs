use ndarray::prelude::*;

/// The length of each run of equal values.
fn run_lengths(x: &Array1<i32>) -> Array1<usize> {
    // `filter` branches at every value, and the processor cannot guess where a run ends.
    let neighbours = x.iter().zip(x.iter().skip(1));
    let starts = (1..).zip(neighbours).filter(|(_, (a, b))| a != b).map(|(start, _)| start);
    let edges: Vec<usize> = [0].into_iter().chain(starts).chain([x.len()]).collect();
    edges.windows(2).map(|pair| pair[1] - pair[0]).collect()
}
