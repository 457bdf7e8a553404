//! The judge's ten tests, and the small probes that tell mistakes apart.

use ndarray::Array2;

use crate::demos::{Demo, soup};
use crate::formats::judge;
use crate::{Field, ReadOptions};

/// An input for a program.
#[derive(Clone, Debug)]
pub struct Case {
    pub field: Field,
    pub k: usize,
}

impl Case {
    pub fn input(&self) -> String {
        let mut text = Vec::new();
        judge::write(&self.field, self.k, &mut text).expect("a Vec takes any write");
        String::from_utf8(text).expect("the format is ASCII")
    }

    pub fn answer(&self) -> i64 {
        self.answer_after(self.k)
    }

    pub fn answer_after(&self, k: usize) -> i64 {
        let mut field = self.field.clone();
        field.evolve(k);
        field.population() as i64
    }

    /// How many cell updates it takes, or cells to read if there are none.
    pub fn work(&self) -> usize {
        self.field.cells().len() * self.k.max(1)
    }
}

fn random(height: usize, width: usize, k: usize, seed: u64) -> Case {
    let field = soup((height, width), seed, &ReadOptions::default());
    Case { field: field.expect("the cases are small"), k }
}

fn with_live_edges(mut case: Case) -> Case {
    let (h, w) = case.field.dim();
    for ((r, c), cell) in case.field.cells_mut().indexed_iter_mut() {
        *cell |= u8::from(r == 0 || c == 0 || r == h - 1 || c == w - 1);
    }
    case
}

fn full(height: usize, width: usize, k: usize) -> Case {
    Case { field: Field::new(Array2::ones((height, width)).view()).expect("1 is a cell"), k }
}

/// Only the last two are large, so a slow program still shows on the rest whether it is right.
pub fn tests() -> Vec<(&'static str, Case)> {
    let demo = |demo: Demo, k| Case { field: demo.field(), k };
    vec![
        ("example-1", demo(Demo::Example1, 4)),
        ("example-2", demo(Demo::Example2, 12)),
        ("one-cell", full(1, 1, 1)),
        ("single-row", random(1, 60, 1, 1)),
        ("no-generations", random(23, 31, 0, 2)),
        ("single-column", random(45, 1, 1, 3)),
        ("wide-live-edges", with_live_edges(random(11, 37, 9, 4))),
        ("tall-live-edges", with_live_edges(random(61, 26, 4, 5))),
        ("landscape", demo(Demo::Landscape, 100)),
        ("largest", random(600, 600, 100, 6)),
    ]
}

/// The first three already tell every mistake from the right answer and from each other.
pub fn probes() -> Vec<Case> {
    vec![
        random(12, 17, 2, 11),
        full(16, 16, 0),
        random(19, 13, 3, 12),
        random(3, 4, 1, 13),
        random(5, 7, 1, 14),
        random(8, 5, 2, 15),
        with_live_edges(random(6, 9, 1, 16)),
        random(10, 10, 5, 17),
        random(36, 33, 1, 18),
    ]
}
