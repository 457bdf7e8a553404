//! The judge's ten tests.

use ndarray::Array2;
use veclife_common::random::Random;
use veclife_mistakes::Case;

use crate::Life;

fn with_live_edges(mut case: Case) -> Case {
    let (h, w) = case.field.dim();
    for ((r, c), cell) in case.field.indexed_iter_mut() {
        *cell |= u8::from(r == 0 || c == 0 || r == h - 1 || c == w - 1);
    }
    case
}

pub const TESTS: usize = 10;

/// Only the last two are large, so a slow program still shows on the rest whether it is right.
pub fn tests(life: Life, seed: u64) -> [(&'static str, Case); TESTS] {
    // Seed 0 gives the tests of every release.
    let first = if seed == 0 { 0 } else { Random::new(seed).word() };
    let random = |height, width, k, number: u64| {
        let mut field = Array2::zeros((height, width));
        Random::new(first.wrapping_add(number)).fill(field.view_mut());
        Case { field, k }
    };
    let demo = |name, k| (name, Case { field: (life.demo)(name), k });
    [
        demo("example-1", 4),
        demo("example-2", 12),
        ("one-cell", Case::from_fn((1, 1), 1, |_, _| true)),
        ("single-row", random(1, 60, 1, 1)),
        ("no-generations", random(23, 31, 0, 2)),
        ("single-column", random(45, 1, 1, 3)),
        ("wide-live-edges", with_live_edges(random(11, 37, 9, 4))),
        ("tall-live-edges", with_live_edges(random(61, 26, 4, 5))),
        demo("landscape", 100),
        ("largest", random(600, 600, 100, 6)),
    ]
}
