//! Inputs for a program, and the judge's ten tests.

use ndarray::Array2;

use crate::demos::random::Random;
use crate::demos::{Demo, soup};
use crate::lessons::mistakes::model::Model;
use crate::{Field, ReadOptions};

/// An input for a program.
#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    pub field: Field,
    pub k: usize,
}

impl Case {
    pub fn from_fn(
        size: (usize, usize),
        k: usize,
        mut is_alive: impl FnMut(usize, usize) -> bool,
    ) -> Case {
        let cells = Array2::from_shape_fn(size, |(r, c)| u8::from(is_alive(r, c)));
        Case { field: Field::new(cells.view()).expect("cells are 0 and 1"), k }
    }

    pub fn with_k(&self, k: usize) -> Case {
        Case { field: self.field.clone(), k }
    }

    pub fn input(&self) -> String {
        let (h, w) = self.field.dim();
        format!("{h} {w} {}\n{}", self.k, self.field)
    }

    pub fn answer(&self) -> i64 {
        let mut field = self.field.clone();
        field.evolve(self.k);
        field.population() as i64
    }

    /// The number that a member of the family prints.
    pub fn answer_of(&self, model: Model) -> i64 {
        model.answer(&self.field, self.k)
    }

    /// How many cell updates it takes, or cells to read if there are none.
    pub fn work(&self) -> usize {
        self.field.cells().len() * self.k.max(1)
    }

    /// Whether a right program could need much time for it.
    pub fn is_heavy(&self) -> bool {
        self.work() > 100_000
    }
}

fn with_live_edges(mut case: Case) -> Case {
    let (h, w) = case.field.dim();
    for ((r, c), cell) in case.field.cells_mut().indexed_iter_mut() {
        *cell |= u8::from(r == 0 || c == 0 || r == h - 1 || c == w - 1);
    }
    case
}

pub const TESTS: usize = 10;

/// Only the last two are large, so a slow program still shows on the rest whether it is right.
pub fn tests(seed: u64) -> [(&'static str, Case); TESTS] {
    // Seed 0 gives the tests of every release.
    let first = if seed == 0 { 0 } else { Random::new(seed).word() };
    let random = |height, width, k, number: u64| {
        let field = soup((height, width), first.wrapping_add(number), &ReadOptions::default());
        Case { field: field.expect("the cases are small"), k }
    };
    let demo = |demo: Demo, k| Case { field: demo.field(), k };
    [
        ("example-1", demo(Demo::Example1, 4)),
        ("example-2", demo(Demo::Example2, 12)),
        ("one-cell", Case::from_fn((1, 1), 1, |_, _| true)),
        ("single-row", random(1, 60, 1, 1)),
        ("no-generations", random(23, 31, 0, 2)),
        ("single-column", random(45, 1, 1, 3)),
        ("wide-live-edges", with_live_edges(random(11, 37, 9, 4))),
        ("tall-live-edges", with_live_edges(random(61, 26, 4, 5))),
        ("landscape", demo(Demo::Landscape, 100)),
        ("largest", random(600, 600, 100, 6)),
    ]
}
