//! Facts about Life with dead edges. Every method must show each of them.

mod common;

use common::{after, picture};
use veclife::ndarray::{Array2, array, s};
use veclife::{Error, Field, Method};

#[track_caller]
fn assert_becomes(start: &str, k: usize, end: &str) {
    for &method in Method::ALL {
        assert_eq!(after(&picture(start), k, method), picture(end), "{method}");
    }
}

#[test]
fn example_1_a_glider_moves_one_cell_diagonally_in_four_generations() {
    let start = ".#....
                 ..#...
                 ###...
                 ......
                 ......
                 ......";
    let moved = "......
                 ..#...
                 ...#..
                 .###..
                 ......
                 ......";
    assert_becomes(start, 4, moved);
    assert_eq!(picture(moved).population(), 5);
}

#[test]
fn example_2_a_glider_that_hits_the_corner_becomes_a_block() {
    let start = ".....
                 ..#..
                 ...#.
                 .###.
                 .....";
    let block = ".....
                 .....
                 .....
                 ...##
                 ...##";
    assert_becomes(start, 12, block);
    assert_eq!(picture(block).population(), 4);
}

const UPRIGHT_BLINKER: &str = ".#..
                               .#..
                               .#..";

#[test]
fn a_blinker_turns() {
    let flat = "....
                ###.
                ....";
    assert_becomes(UPRIGHT_BLINKER, 1, flat);
}

#[test]
fn two_steps_restore_a_blinker() {
    assert_becomes(UPRIGHT_BLINKER, 2, UPRIGHT_BLINKER);
}

#[test]
fn zero_generations_change_nothing() {
    assert_becomes(UPRIGHT_BLINKER, 0, UPRIGHT_BLINKER);
}

#[test]
fn a_block_never_changes_even_in_a_corner() {
    let block = "##.
                 ##.";
    assert_becomes(block, 1, block);
    assert_becomes(block, 100, block);
}

#[test]
fn opposite_edges_are_not_neighbours() {
    // On a torus these four cells would be a block, and would live for ever.
    let split = "#...#
                 #...#";
    assert_becomes(split, 1, "..... .....");
}

#[test]
fn a_full_field_keeps_only_its_corners() {
    let corners = "#..#
                   ....
                   #..#";
    assert_becomes("#### #### ####", 1, corners);
}

#[test]
fn a_single_row_loses_the_ends_of_each_run() {
    assert_becomes("#####.###", 1, ".###...#.");
}

#[test]
fn a_single_column_loses_them_too() {
    assert_becomes("# # # # . #", 1, ". # # . . .");
}

#[test]
fn a_single_cell_dies() {
    assert_becomes("#", 1, ".");
}

/// Checks the fact in all eight turnings and mirrorings, so at every edge and corner.
fn assert_becomes_in_every_direction(start: &str, k: usize, end: &str) {
    for (down, right) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
        for transpose in [false, true] {
            let [start, end] = [start, end].map(|rows| {
                let field = picture(rows);
                let view = field.cells().slice_move(s![..;down, ..;right]);
                let view = if transpose { view.reversed_axes() } else { view };
                Field::new(view).unwrap().to_string()
            });
            assert_becomes(&start, k, &end);
        }
    }
}

#[test]
fn a_glider_becomes_a_block_at_each_edge() {
    let start = ".#.......
                 ..#......
                 ###......
                 .........
                 .........";
    let block = ".........
                 .........
                 .........
                 ...##....
                 ...##....";
    assert_becomes_in_every_direction(start, 20, block);
}

#[test]
fn a_glider_becomes_a_block_in_each_corner() {
    let start = "..#...
                 ...#..
                 .###..
                 ......
                 ......";
    let block = "......
                 ......
                 ......
                 ....##
                 ....##";
    assert_becomes_in_every_direction(start, 20, block);
}

#[test]
fn the_population_counts_past_255() {
    // Blocks one cell apart never change: 10 by 20 of them are 800 cells.
    let blocks = Array2::from_shape_fn((29, 59), |(r, c)| u8::from(r % 3 < 2 && c % 3 < 2));
    let field = Field::new(blocks.view()).unwrap();
    for &method in Method::ALL {
        assert_eq!(after(&field, 3, method).population(), 800, "{method}");
    }
}

#[test]
fn a_field_with_no_cells_stays_as_it_is() {
    for shape in [(0, 0), (0, 4), (4, 0)] {
        let mut field = Field::new(Array2::zeros(shape).view()).unwrap();
        for &method in Method::ALL {
            assert_eq!(after(&field, 2, method), field);
        }
        field.step();
        assert_eq!((field.dim(), field.population()), (shape, 0));
    }
}

#[test]
fn a_field_gives_back_the_cells_that_it_was_made_from() {
    for shape in [(0, 0), (0, 4), (4, 0), (1, 5), (5, 1), (3, 7)] {
        let cells = Array2::from_shape_fn(shape, |(r, c)| u8::from((r + c) % 3 != 1));
        assert_eq!(Field::new(cells.view()).unwrap().into_cells(), cells);
    }
}

#[test]
fn a_field_holds_only_0_and_1() {
    let error = Field::new(array![[0, 1, 0], [1, 0, 2]].view()).unwrap_err();
    assert_eq!(error.to_string(), "cell [1, 2]: found 2, expected 0 or 1");
}

#[test]
fn a_field_too_large_for_memory_is_an_error() {
    let one_cell = array![[1]];
    let endless = one_cell.broadcast((isize::MAX as usize, 1)).unwrap();
    assert!(matches!(Field::new(endless), Err(Error::OutOfMemory(_))));
}

#[test]
fn every_method_gives_the_fields_that_numpy_gave() {
    let cases: Vec<&str> = include_str!("data/numpy_answers.txt").split("\n\n").collect();
    assert!(cases.len() > 10);
    for case in cases {
        let (problem, answer) = case.split_once("becomes").unwrap();
        let input = veclife::read(problem.as_bytes(), Default::default()).unwrap();
        assert_becomes(&input.field.to_string(), input.generations.unwrap(), answer);
    }
}
