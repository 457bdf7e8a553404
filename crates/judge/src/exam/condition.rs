//! What the inputs on which a program fails can have in common.

use veclife_mistakes::Case;
use veclife_mistakes::model::{BOTTOM, LEFT, RIGHT, Sides, TOP};

/// The longest side and the largest k among the eight small tests.
const LONGEST_SMALL_SIDE: usize = 61;
const MOST_FEW_GENERATIONS: usize = 12;
/// The first population that does not fit in every integer type.
const CROWD: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Condition {
    NoGenerations,
    /// One or two cells thick.
    Thin,
    Tall,
    Wide,
    NotSquare,
    Large,
    ManyGenerations,
    Crowded,
    /// Life could reach one of these sides within k generations.
    Near(Sides),
    SecondGeneration,
}

impl Condition {
    /// The narrowest first.
    pub const ALL: [Condition; 10] = [
        Condition::NoGenerations,
        Condition::Thin,
        Condition::Tall,
        Condition::Wide,
        Condition::NotSquare,
        Condition::Large,
        Condition::ManyGenerations,
        Condition::Crowded,
        Condition::Near(Sides::ALL),
        Condition::SecondGeneration,
    ];

    pub fn holds(self, case: &Case) -> bool {
        let (h, w) = case.field.dim();
        match self {
            Condition::NoGenerations => case.k == 0,
            Condition::Thin => h.min(w) <= 2,
            Condition::Tall => h > w,
            Condition::Wide => h < w,
            Condition::NotSquare => h != w,
            Condition::Large => h.max(w) > LONGEST_SMALL_SIDE,
            Condition::ManyGenerations => case.k > MOST_FEW_GENERATIONS,
            Condition::Crowded => case.population() >= CROWD,
            Condition::Near(sides) => {
                let is_near = |(r, c): (usize, usize)| {
                    let gaps = [r, h - 1 - r, c, w - 1 - c];
                    sides.iter().any(|side| gaps[side] < safe_gap(case))
                };
                case.field.indexed_iter().any(|(cell, &alive)| alive == 1 && is_near(cell))
            }
            Condition::SecondGeneration => case.k >= 2,
        }
    }

    /// The same case, changed just enough that the condition does not hold.
    pub fn removed_from(self, case: &Case) -> Case {
        let (cells, (h, w)) = (&case.field, case.field.dim());
        let tiled = |size| Case::from_fn(size, case.k, |r, c| cells[[r % h, c % w]] == 1);
        match self {
            _ if !self.holds(case) => case.clone(),
            Condition::NoGenerations | Condition::SecondGeneration => case.with_k(1),
            Condition::ManyGenerations => case.with_k(MOST_FEW_GENERATIONS),
            Condition::Thin => tiled((h.max(4), w.max(4))),
            Condition::Tall | Condition::Wide | Condition::NotSquare => tiled((h.max(w), h.max(w))),
            Condition::Large => tiled((h.min(LONGEST_SMALL_SIDE), w.min(LONGEST_SMALL_SIDE))),
            Condition::Crowded => {
                let mut live = 0;
                Case::from_fn((h, w), case.k, |r, c| {
                    live += usize::from(cells[[r, c]]);
                    cells[[r, c]] == 1 && live <= CROWD / 2
                })
            }
            Condition::Near(sides) => {
                let [top, bottom, left, right] = [TOP, BOTTOM, LEFT, RIGHT]
                    .map(|side| safe_gap(case) * usize::from(sides.has(side)));
                Case::from_fn((top + h + bottom, left + w + right), case.k, |r, c| {
                    cells.get([r.wrapping_sub(top), c.wrapping_sub(left)]) == Some(&1)
                })
            }
        }
    }
}

/// Life moves one cell in each generation, and a mistake at an edge can reach two cells in.
fn safe_gap(case: &Case) -> usize {
    case.k + 2
}

/// The case, changed until none of the conditions holds.
pub fn outside(conditions: &[Condition], case: Case) -> Case {
    conditions.iter().fold(case, |case, condition| condition.removed_from(&case))
}
