#[path = "show.rs"]
mod show;

use super::neighbours;
use show::{check, pad, picture};

#[test]
fn a_cell_is_not_its_own_neighbour() {
    let given = "...#
                 .#..
                 ....";
    let counts = "112.
                  1.21
                  111.";
    check(&pad(&picture(given)), &picture(counts), neighbours);
}

#[test]
fn corners_have_three_neighbours_and_edges_five() {
    let counts = "3553
                  5885
                  3553";
    check(&pad(&picture("#### #### ####")), &picture(counts), neighbours);
}

#[test]
fn each_direction_is_counted_once() {
    let given = "#.##.
                 .#..#
                 ##.#.";
    let counts = "13222
                  44542
                  22312";
    check(&pad(&picture(given)), &picture(counts), neighbours);
}
