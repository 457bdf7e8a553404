#[path = "show.rs"]
mod show;

use ndarray::{Array2, Zip, s};

use super::wrap_border;
use show::{check, count_neighbours, pad, picture};

fn wrapped(padded: &Array2<u8>) -> Array2<u8> {
    let mut padded = padded.clone();
    wrap_border(&mut padded);
    padded
}

#[test]
fn the_border_shows_the_opposite_edge_and_the_opposite_corner() {
    // Numbers stand in for cells here, so that you can see where each one goes.
    let given = "99999
                 91239
                 94569
                 99999";
    let expected = "64564
                    31231
                    64564
                    31231";
    check(&picture(given), &picture(expected), wrapped);
}

#[test]
#[rustfmt::skip]
fn a_glider_passes_through_the_corner_and_comes_home() {
    let glider = picture(".....
                          ..#..
                          ...#.
                          .###.
                          .....");
    check(&glider, &glider, |field| {
        let mut padded = pad(field);
        for _ in 0..20 {
            wrap_border(&mut padded);
            let n = count_neighbours(&padded);
            Zip::from(padded.slice_mut(s![1..-1, 1..-1]))
                .and(&n)
                .for_each(|alive, &n| *alive = u8::from(n == 3 || (n == 2 && *alive == 1)));
        }
        padded.slice_move(s![1..-1, 1..-1])
    });
}
