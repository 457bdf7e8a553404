//! The classic mistakes: what each does, why, and the cure. They are named points in a family.
//!
//! This is the part of the judge that runs hot. It is a crate of its own so that it alone is
//! optimised, and so that the web page can use it.

mod case;
pub mod model;
pub mod search;
mod simulation;
pub mod slips;

use ndarray::{Array2, aview1};
use veclife_common::named::{Named, named_enum};

pub use case::Case;
use model::{Beyond, CENTRE, CROSS, Integer, Model, Order, Overwrite, Steps};
use simulation::Simulation;

named_enum! {
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub enum Mistake as "a mistake" {
        /// Shifting with np.roll, which makes the field a torus
        Roll => "roll",
        /// Adding bool arrays, which numpy does as "or"
        BoolSum => "bool-sum",
        /// Overwriting cells that are still to be read
        OneArray => "one-array",
        /// Reading a whole two-bit cell instead of bit 0
        Unmasked => "unmasked",
        /// Leaving out the diagonal neighbours
        FourNeighbours => "four-neighbours",
        /// Counting the population in a u8, which wraps at 256
        U8Total => "u8-total",
        /// Counting a cell among its own neighbours
        CountsItself => "counts-itself",
        /// Running one generation too many, or too few
        OffByOneGeneration => "off-by-one-generation",
    }
}

impl Mistake {
    /// The ways to make this mistake, the most usual first.
    pub fn models(self) -> Vec<Model> {
        fn each<T: Copy>(values: &[T], set: fn(&mut Model, T)) -> Vec<Model> {
            values.iter().map(|&value| Model::default().with(|model| set(model, value))).collect()
        }
        match self {
            Mistake::Roll => each(&[Beyond::Wrapped], |m, beyond| m.edges.beyond = [beyond; 4]),
            Mistake::BoolSum => each(&[1], |m, first| m.neighbours.or_from = Some(first)),
            Mistake::OneArray => {
                each(&[Order::Rows, Order::Columns, Order::Backwards], |m, order| {
                    (m.update.overwrite, m.update.order) = (Overwrite::EachCell, order);
                })
            }
            Mistake::Unmasked => each(
                &[Overwrite::Code, Overwrite::CodeIsOne, Overwrite::CodeIsNotZero],
                |m, overwrite| m.update.overwrite = overwrite,
            ),
            Mistake::FourNeighbours => each(&[CROSS], |m, weights| m.neighbours.weights = weights),
            Mistake::U8Total => each(&[Integer::U8, Integer::I8], |m, to| m.total.integer = to),
            Mistake::CountsItself => each(&[1], |m, weight| m.neighbours.weights[CENTRE] = weight),
            Mistake::OffByOneGeneration => {
                each(&[1, -1], |m, more| m.generations.steps = Steps::Plus(more))
            }
        }
    }

    /// The classic mistake that a model makes, if it makes that and nothing else.
    pub fn of(model: Model) -> Option<Mistake> {
        Mistake::VARIANTS.iter().copied().find(|mistake| mistake.models().contains(&model))
    }

    /// Starts a program that makes this mistake on a field with at least one cell.
    pub fn start(self, field: &Array2<u8>) -> Demonstration {
        Demonstration::of(self.models()[0], field)
    }

    pub fn cause(self) -> &'static str {
        match self {
            Mistake::Roll => {
                "np.roll, or an index taken modulo the size, brings what leaves one edge back at \
                 the other. Cells on opposite edges become neighbours: the field is a torus."
            }
            Mistake::BoolSum => {
                "In numpy, + on bool arrays is \"or\". The neighbour count never passes 1, so no \
                 cell survives and none is born."
            }
            Mistake::OneArray => {
                "New values are written into the array that is still being read, so a cell sees \
                 its earlier neighbours as they will be and its later ones as they were."
            }
            Mistake::Unmasked => {
                "A visited cell holds a code from 0 to 3. Reading the whole code mixes its next \
                 state into the count: added up, a cell that will live counts two extra."
            }
            Mistake::FourNeighbours => {
                "Only north, south, east and west are counted. That is another automaton: in Life \
                 the four diagonal cells are neighbours too."
            }
            Mistake::U8Total => {
                "The fields are right, but the total is added up in 8 bits and wraps at 256. \
                 ndarray's sum() keeps the element type; numpy's widens unless told otherwise."
            }
            Mistake::CountsItself => {
                "The sum covers the whole 3x3 block, so a live cell seems to have one neighbour \
                 more than it has."
            }
            Mistake::OffByOneGeneration => {
                "The rule is right, but the loop is not: 0..=k runs it k + 1 times, and range(1, k) \
                 runs it k - 1 times."
            }
        }
    }

    pub fn cure(self) -> &'static str {
        match self {
            Mistake::Roll => "Surround the field with a dead border, and shift by slicing it.",
            Mistake::BoolSum => {
                "The array that you add up must hold integers, and so must a padded copy. In \
                 numpy, make it with dtype=np.uint8. In Rust, use Array2<u8>."
            }
            Mistake::OneArray => {
                "Count every cell's neighbours before writing any cell: use a second buffer, \
                 whole-array sums, or a second bit."
            }
            Mistake::Unmasked => "Read neighbours as cell & 1, which is always the old state.",
            Mistake::FourNeighbours => "Add all eight views: a 3x3 with a hole in the middle.",
            Mistake::U8Total => {
                "Add in a wider type. In numpy, call the array's .sum() with no dtype. In Rust, \
                 use fold(0, |total, &cell| total + usize::from(cell))."
            }
            Mistake::CountsItself => "Leave the middle of the 3x3 out, or subtract the cell.",
            Mistake::OffByOneGeneration => {
                "Loop over 0..k or range(k), and count in the buffer written last. With k = 0 the \
                 answer is the input's own population."
            }
        }
    }
}

/// A program that makes a mistake, one generation at a time.
pub struct Demonstration {
    simulation: Simulation,
    pub field: Array2<u8>,
}

impl Demonstration {
    /// The model must keep the field's shape.
    pub fn of(model: Model, field: &Array2<u8>) -> Demonstration {
        let simulation = Simulation::new(model, field, 0);
        let mut demonstration = Demonstration { simulation, field: field.clone() };
        (0..model.generations.steps.given(0)).for_each(|_| demonstration.step());
        demonstration
    }

    pub fn step(&mut self) {
        self.simulation.step();
        for (r, mut row) in self.field.rows_mut().into_iter().enumerate() {
            row.assign(&aview1(self.simulation.row(r)));
        }
    }

    /// The number that the program would print now.
    pub fn answer(&self) -> usize {
        self.simulation.total() as usize
    }
}
