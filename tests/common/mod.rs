//! Helpers that several test files share.
#![allow(dead_code)]

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use veclife::ndarray::Array2;
use veclife::{EvolveOptions, Field, Method};

/// The field drawn by rows of `#` and `.`, with white space between the rows.
pub fn picture(rows: &str) -> Field {
    let rows: Vec<&str> = rows.split_whitespace().collect();
    rows.join("\n").parse().unwrap()
}

pub fn after(field: &Field, k: usize, method: Method) -> Field {
    let mut field = field.clone();
    field.evolve_with(k, EvolveOptions::default().method(method));
    field
}

/// The same cases on every run and every machine.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn any_field(most_rows: usize, most_columns: usize) -> impl Strategy<Value = Field> {
    (1..=most_rows, 1..=most_columns).prop_flat_map(|(h, w)| {
        prop::collection::vec(0..=1u8, h * w).prop_map(move |cells| {
            Field::new(Array2::from_shape_vec((h, w), cells).unwrap().view()).unwrap()
        })
    })
}
