//! How much memory the methods ask for, shown by counting allocations.

use allocation_counter::measure;
use veclife::ndarray::{Array2, array};
use veclife::{EvolveOptions, Field, Method, step_in_place};

fn stripes() -> Array2<u8> {
    Array2::from_shape_fn((60, 90), |(r, c)| u8::from((r + 2 * c) % 5 < 2))
}

fn allocations(method: Method, k: usize) -> u64 {
    let mut field = Field::new(stripes().view()).unwrap();
    let options = EvolveOptions::default().method(method).threads(1);
    measure(|| field.evolve_with(k, options)).count_total
}

#[test]
fn in_place_allocates_nothing() {
    assert_eq!(allocations(Method::InPlace, 10), 0);

    let mut board = stripes();
    assert_eq!(measure(|| step_in_place(board.view_mut()).unwrap()).count_total, 0);
    assert_ne!(board, stripes());
}

#[test]
fn loops_allocates_its_second_buffer_once() {
    assert_eq!(allocations(Method::Loops, 10), 1);
}

#[test]
fn slices_allocates_one_array_a_generation_not_one_for_each_addition() {
    assert_eq!(allocations(Method::Slices, 10), 10);
}

#[test]
fn rows_fused_and_words_allocate_nothing_from_one_generation_to_the_next() {
    for method in [Method::Rows, Method::Fused, Method::Words] {
        assert_eq!(allocations(method, 50), allocations(method, 1), "{method}");
    }
}

#[test]
fn in_place_accepts_empty_boards() {
    for shape in [(0, 0), (0, 3), (3, 0)] {
        assert!(step_in_place(Array2::zeros(shape).view_mut()).is_ok());
    }
}

#[test]
fn in_place_rejects_a_value_above_1_before_it_writes() {
    let before = array![[1, 1, 1], [0, 0, 0], [0, 0, 3]];
    let mut board = before.clone();
    let error = step_in_place(board.view_mut()).unwrap_err();
    assert_eq!(error.to_string(), "cell [2, 2]: found 3, expected 0 or 1");
    assert_eq!(board, before);
}
