//! An input for a program.

use ndarray::Array2;
use veclife_common::wording::symbol;

use crate::model::Model;

#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    /// At least one cell, and no border.
    pub field: Array2<u8>,
    pub k: usize,
}

impl Case {
    pub fn from_fn(
        size: (usize, usize),
        k: usize,
        mut is_alive: impl FnMut(usize, usize) -> bool,
    ) -> Case {
        Case { field: Array2::from_shape_fn(size, |(r, c)| u8::from(is_alive(r, c))), k }
    }

    pub fn with_k(&self, k: usize) -> Case {
        Case { field: self.field.clone(), k }
    }

    /// What the program reads.
    pub fn input(&self) -> String {
        let (h, w) = self.field.dim();
        let mut text = format!("{h} {w} {}\n", self.k);
        for row in self.field.rows() {
            text.extend(row.iter().map(|&cell| symbol(cell)).chain(['\n']));
        }
        text
    }

    pub fn population(&self) -> usize {
        self.field.fold(0, |total, &cell| total + usize::from(cell))
    }

    /// The number that a member of the family prints.
    pub fn answer_of(&self, model: Model) -> i64 {
        model.simulate(&self.field, self.k).total()
    }

    /// How many cell updates it takes, or cells to read if there are none.
    pub fn work(&self) -> usize {
        self.field.len() * self.k.max(1)
    }

    /// Whether a right program could need much time for it.
    pub fn is_heavy(&self) -> bool {
        self.work() > 100_000
    }
}
