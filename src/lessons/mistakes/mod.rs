//! The classic mistakes: what each does, why, and the cure.

pub mod wrong;

use ndarray::Array2;

use crate::Field;
use crate::demos::Demo;
use crate::named::named_enum;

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
    /// Starts a program that makes this mistake on a field with at least one cell.
    pub fn start(self, field: &Field) -> WrongRun {
        let mut run = WrongRun { mistake: self, field: field.clone() };
        if self == Mistake::OffByOneGeneration {
            run.step();
        }
        run
    }

    /// A small field and a number of generations that show the mistake.
    pub fn example(self) -> (Field, usize) {
        match self {
            Mistake::Roll => (Demo::Example2.field(), 12),
            Mistake::OffByOneGeneration => ("#######".parse().expect("it is a row"), 2),
            Mistake::BoolSum | Mistake::FourNeighbours => (Demo::Example1.field(), 4),
            Mistake::OneArray | Mistake::Unmasked | Mistake::CountsItself => {
                (Demo::Blinker.field(), 2)
            }
            Mistake::U8Total => {
                // Blocks one cell apart never change, and 6 by 11 of them are 264 cells.
                let in_block = |(r, c)| u8::from(r % 3 < 2 && c % 3 < 2);
                let blocks = Array2::from_shape_fn((17, 32), in_block);
                (Field::new(blocks.view()).expect("cells are 0 and 1"), 1)
            }
        }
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
            Mistake::BoolSum => "Make the cells integers before adding: field.astype(np.uint8).",
            Mistake::OneArray => {
                "Count every cell's neighbours before writing any cell: use a second buffer, \
                 whole-array sums, or a second bit."
            }
            Mistake::Unmasked => "Read neighbours as cell & 1, which is always the old state.",
            Mistake::FourNeighbours => "Add all eight views: a 3x3 with a hole in the middle.",
            Mistake::U8Total => "Widen first: fold(0, |total, &cell| total + usize::from(cell)).",
            Mistake::CountsItself => "Leave the middle of the 3x3 out, or subtract the cell.",
            Mistake::OffByOneGeneration => {
                "Loop over 0..k or range(k), and count in the buffer written last. With k = 0 the \
                 answer is the input's own population."
            }
        }
    }
}

/// The state of a program that makes one mistake.
pub struct WrongRun {
    mistake: Mistake,
    pub field: Field,
}

impl WrongRun {
    pub fn step(&mut self) {
        let step = match self.mistake {
            Mistake::Roll => wrong::roll,
            Mistake::BoolSum => wrong::bool_sum,
            Mistake::OneArray => wrong::one_array,
            Mistake::Unmasked => wrong::unmasked,
            Mistake::FourNeighbours => wrong::four_neighbours,
            Mistake::CountsItself => wrong::counts_itself,
            Mistake::U8Total | Mistake::OffByOneGeneration => return self.field.step(),
        };
        let mut board = self.field.cells().to_owned();
        step(&mut board);
        self.field.cells_mut().assign(&board);
    }

    /// The number that the program would print now.
    pub fn answer(&self) -> usize {
        match self.mistake {
            Mistake::U8Total => wrong::u8_total(self.field.cells()),
            _ => self.field.population(),
        }
    }

    pub fn answer_after(mut self, k: usize) -> usize {
        (0..k).for_each(|_| self.step());
        self.answer()
    }
}
