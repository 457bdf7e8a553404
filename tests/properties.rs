//! What holds for every field, tried on seeded random ones.

mod common;

use common::{after, any_field, seeded};
use proptest::prelude::*;
use veclife::ndarray::{Array2, ShapeBuilder, s};
use veclife::{EvolveOptions, Field, Method, step_in_place};

fn mirrored(field: &Field) -> Field {
    Field::new(field.cells().slice(s![.., ..;-1])).unwrap()
}

fn rotated(field: &Field) -> Field {
    Field::new(field.cells().t().slice(s![..;-1, ..])).unwrap()
}

#[test]
fn the_fast_methods_agree_on_fields_large_enough_for_bands_panels_and_threads() {
    for (h, w, k) in [(3, 40_000, 5), (9000, 3, 5), (131, 1025, 17), (700, 2049, 200)] {
        let cells =
            Array2::from_shape_fn((h, w), |(r, c)| u8::from((r * r + c * c + r * c) % 23 < 9));
        let start = Field::new(cells.view()).unwrap();
        let expected = after(&start, k, Method::Slices);
        for (method, threads) in [
            (Method::Rows, 1),
            (Method::Fused, 1),
            (Method::Words, 1),
            (Method::Bits, 1),
            (Method::Bits, 0),
        ] {
            let mut field = start.clone();
            field.evolve_with(k, EvolveOptions::default().method(method).threads(threads));
            assert!(field == expected, "{method} at {h}x{w}");
        }
    }
}

#[test]
fn a_run_that_is_stopped_leaves_the_generation_that_it_reported() {
    let cells = Array2::from_shape_fn((9, 70), |(r, c)| u8::from((r * r + c * c + r * c) % 23 < 9));
    let start = Field::new(cells.view()).unwrap();
    for &method in Method::ALL {
        let (mut field, mut reports) = (start.clone(), Vec::new());
        let stop = |done| {
            reports.push(done);
            false
        };
        field.try_evolve(usize::MAX, EvolveOptions::default().method(method), stop).unwrap();
        assert_eq!(reports.len(), 1, "{method}");
        assert_eq!(field, after(&start, reports[0], Method::Slices), "{method}");
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn all_methods_agree(field in any_field(30, 140), k in 0..12usize) {
        let mut expected = field.clone();
        expected.evolve(k);
        for &method in Method::ALL {
            prop_assert_eq!(&after(&field, k, method), &expected, "{}", method);
        }
    }

    #[test]
    fn rotating_or_mirroring_commutes_with_a_step(field in any_field(20, 40)) {
        for &method in Method::ALL {
            for turn in [rotated, mirrored] {
                prop_assert_eq!(after(&turn(&field), 1, method), turn(&after(&field, 1, method)));
            }
        }
    }

    #[test]
    fn the_border_stays_dead(field in any_field(20, 40), k in 1..6usize) {
        for &method in Method::ALL {
            let field = after(&field, k, method);
            let padded = field.padded();
            for side in [s![0, ..], s![-1, ..], s![.., 0], s![.., -1]] {
                prop_assert!(padded.slice(side).iter().all(|&cell| cell == 0), "{}", method);
            }
        }
    }

    #[test]
    fn views_may_be_in_any_memory_order(
        field in any_field(12, 20),
        column_major: bool,
        down in prop::sample::select(vec![1, -1, 2, -3isize]),
        right in prop::sample::select(vec![1, -1, 2, -3isize]),
    ) {
        // The field is scattered through a larger array of 9s, which must stay as they are.
        let (h, w) = field.dim();
        let shape = (h * down.unsigned_abs(), w * right.unsigned_abs());
        let mut store = Array2::from_elem(shape.set_f(column_major), 9);
        let mut view = store.slice_mut(s![..;down, ..;right]);
        view.assign(&field.cells());
        prop_assert_eq!(&Field::new(view.view()).unwrap(), &field);

        step_in_place(view.view_mut()).unwrap();
        let expected = after(&field, 1, Method::Slices);
        prop_assert_eq!(view.view(), expected.cells());
        prop_assert_eq!(store.iter().filter(|&&value| value == 9).count(), store.len() - h * w);
    }
}
