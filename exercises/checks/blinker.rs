#[path = "show.rs"]
mod show;

use super::step;
use show::{check, picture};

const UPRIGHT: &str = ".#..
                       .#..
                       .#..";

#[test]
fn one_step_turns_the_blinker() {
    let flat = "....
                ###.
                ....";
    check(&picture(UPRIGHT), &picture(flat), step);
}

#[test]
fn two_steps_restore_it() {
    check(&picture(UPRIGHT), &picture(UPRIGHT), |field| step(&step(field)));
}

#[test]
fn nothing_lives_beyond_the_edge() {
    let given = "##..#
                 ###.#
                 ....#";
    let expected = "#.##.
                    #.#.#
                    .#.#.";
    check(&picture(given), &picture(expected), step);
}
