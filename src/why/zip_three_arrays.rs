//! Does the short circuit also cost nothing in a Zip that writes a third array?

use ndarray::{Array2, Zip};

use super::zip_short_circuit::RULE_INPUT;
use super::{Cause, Experiment, both_in, race};
use crate::slices;

fn before(alive: &Array2<u8>, n: &Array2<u8>, new: &mut Array2<u8>) {
    Zip::from(new).and(alive).and(n).for_each(|new, &alive, &n| {
        *new = u8::from((n == 3) || ((n == 2) && (alive == 1)));
    });
}

fn after(alive: &Array2<u8>, n: &Array2<u8>, new: &mut Array2<u8>) {
    Zip::from(new).and(alive).and(n).for_each(|new, &alive, &n| {
        *new = u8::from((n == 3) | ((n == 2) & (alive == 1)));
    });
}

pub const EXPERIMENT: Experiment = Experiment {
    name: "zip-three-arrays",
    change: "| and &, in a Zip of 3 arrays",
    input: RULE_INPUT,
    functions: both_in(include_str!("zip_three_arrays.rs")),
    causes: &[Cause::Vectors, Cause::Branches],
    if_faster: "Here the compiler keeps the branch, although the closure is given every value. So \
        the loop is not vectorised, and the CPU often guesses wrong. A Zip does not protect \
        you: write | and &.",
    if_same: "This compiler removes the short circuit from this Zip by itself.",
    race: |trial| {
        let field = trial.field((600, 600));
        let (alive, n) = (field.cells().to_owned(), slices::neighbours(field.padded_array()));
        race::on_copies(trial, before as fn(&_, &_, &mut _), after, &alive, |rule, new| {
            (0..20).for_each(|_| rule(&alive, &n, new));
        })
    },
};
