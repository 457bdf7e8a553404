//! What the inputs on which a program fails can have in common.

use super::cases::Case;
use super::probes::Probes;
use crate::lessons::mistakes::model::{BOTTOM, LEFT, RIGHT, Sides, TOP};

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
            Condition::Crowded => case.field.population() >= CROWD,
            Condition::Near(sides) => {
                let is_near = |(r, c): (usize, usize)| {
                    let gaps = [r, h - 1 - r, c, w - 1 - c];
                    sides.iter().any(|side| gaps[side] < safe_gap(case))
                };
                case.field.cells().indexed_iter().any(|(cell, &alive)| alive == 1 && is_near(cell))
            }
            Condition::SecondGeneration => case.k >= 2,
        }
    }

    /// The same case, changed just enough that the condition does not hold.
    pub fn removed_from(self, case: &Case) -> Case {
        let (cells, (h, w)) = (case.field.cells(), case.field.dim());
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

    /// A new case for which the condition holds, on which a small mistake is likely to show.
    pub fn example(self, probes: &mut Probes) -> Case {
        let (short, long) = (probes.between(7, 10), probes.between(11, 15));
        let (size, k) = match self {
            Condition::NoGenerations => ((short, long), 0),
            Condition::Thin => (probes.either_way(1, 2 * long), 1),
            Condition::Tall => ((long, short), 2),
            Condition::Wide => ((short, long), 2),
            Condition::Large => (probes.either_way(short, 600), 1),
            Condition::ManyGenerations => ((long, 2 * short), 100),
            Condition::Crowded => ((3 * long, 4 * short), 1),
            Condition::NotSquare | Condition::Near(_) | Condition::SecondGeneration => {
                (probes.either_way(short, long), 3)
            }
        };
        probes.soup(size, k, 0.45)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_condition_holds_for_its_examples_until_it_is_removed() {
        let mut probes = Probes::new(1);
        for condition in Condition::ALL {
            for _ in 0..10 {
                let example = condition.example(&mut probes);
                assert!(condition.holds(&example), "{condition:?}");
                assert!(!condition.holds(&condition.removed_from(&example)), "{condition:?}");
            }
        }
    }
}
