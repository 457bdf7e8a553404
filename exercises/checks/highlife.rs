#[path = "show.rs"]
mod show;

use ndarray::Array2;

use super::rule;
use show::{check, count_neighbours, pad, picture};

#[test]
fn dead_and_live_cells_with_0_to_8_neighbours() {
    let n = picture("012345678 012345678");
    let given = ".........
                 #########";
    let expected = "...#..#..
                    ..##.....";
    check(&picture(given), &picture(expected), |alive| {
        let mut alive = alive.clone();
        rule(alive.view_mut(), &n);
        alive
    });
}

#[test]
fn the_replicator_becomes_two_in_twelve_generations() {
    let replicator = picture("..### .#..# #...# #..#. ###..");
    let copies_at = |corners: &[usize]| {
        let mut field = Array2::zeros((11, 11));
        for &at in corners {
            let mut place = field.slice_mut(ndarray::s![at..at + 5, at..at + 5]);
            place += &replicator;
        }
        field
    };
    check(&copies_at(&[3]), &copies_at(&[1, 5]), |field| {
        let mut field = field.clone();
        for _ in 0..12 {
            let n = count_neighbours(&pad(&field));
            rule(field.view_mut(), &n);
        }
        field
    });
}
