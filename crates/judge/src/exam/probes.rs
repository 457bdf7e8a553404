//! Probes: the extra inputs that the judge makes up to find out what a program does.

use veclife_common::random::Random;
use veclife_mistakes::Case;
use veclife_mistakes::model::Sides;

use super::condition::Condition;

/// The size, k and density of the first probes. They are tiny, so that many models can be tried
/// on them, and most have k = 1, so that a model that is nearly right gives nearly their answers.
const SURVEY: [((usize, usize), usize, f64); 22] = [
    ((5, 8), 0, 0.4),
    ((7, 7), 0, 0.7),
    ((4, 5), 1, 0.0),
    ((5, 4), 1, 1.0),
    ((6, 6), 1, 0.1),
    ((8, 6), 1, 0.2),
    ((6, 9), 1, 0.3),
    ((7, 7), 1, 0.3),
    ((3, 9), 1, 0.4),
    ((9, 3), 1, 0.4),
    ((4, 4), 1, 0.5),
    ((5, 7), 1, 0.5),
    ((7, 5), 1, 0.6),
    ((6, 6), 1, 0.7),
    ((7, 8), 1, 0.85),
    ((6, 6), 2, 0.4),
    ((5, 8), 2, 0.3),
    ((7, 5), 2, 0.5),
    ((6, 7), 3, 0.4),
    // These three are for totals that overflow.
    ((17, 18), 0, 0.95),
    ((36, 33), 1, 0.4),
    ((330, 330), 0, 0.7),
];

/// A source of random probes.
pub struct Probes(Random);

impl Probes {
    pub fn new(seed: u64) -> Probes {
        Probes(Random::new(!seed))
    }

    pub fn between(&mut self, least: usize, most: usize) -> usize {
        least + (self.0.word() % (most - least + 1) as u64) as usize
    }

    pub fn either_way(&mut self, short: usize, long: usize) -> (usize, usize) {
        if self.between(0, 1) == 0 { (short, long) } else { (long, short) }
    }

    pub fn soup(&mut self, size: (usize, usize), k: usize, density: f64) -> Case {
        Case::from_fn(size, k, |_, _| self.0.fraction() < density)
    }

    /// The probes that every failing program gets.
    pub fn survey(&mut self) -> Vec<Case> {
        SURVEY.map(|(size, k, density)| self.soup(size, k, density)).to_vec()
    }

    /// More probes, for a program that no ordinary slips explain. A few cells show a few entries
    /// of the rule, and away from the edges the other parts of a program are seen alone.
    pub fn closer_survey(&mut self) -> Vec<Case> {
        let few = [&[5][..], &[1, 6], &[6, 10], &[4, 5, 7], &[2, 5, 6, 11]];
        let few = few.map(|cells| Case::from_fn((3, 4), 1, |r, c| cells.contains(&(4 * r + c))));
        let inner = [(2, 0.7), (3, 0.5), (3, 0.8), (4, 0.4), (4, 0.6)].map(|(side, density)| {
            Condition::Near(Sides::ALL).removed_from(&self.soup((side, side), 1, density))
        });
        [few, inner].concat()
    }

    /// A probe for which the condition holds, on which a small mistake is likely to show.
    pub fn meeting(&mut self, condition: Condition) -> Case {
        let (short, long) = (self.between(7, 10), self.between(11, 15));
        let (size, k) = match condition {
            Condition::NoGenerations => ((short, long), 0),
            Condition::Thin => (self.either_way(1, 2 * long), 1),
            Condition::Tall => ((long, short), 2),
            Condition::Wide => ((short, long), 2),
            Condition::Large => (self.either_way(short, 600), 1),
            Condition::ManyGenerations => ((long, 2 * short), 100),
            Condition::Crowded => ((3 * long, 4 * short), 1),
            Condition::NotSquare | Condition::Near(_) | Condition::SecondGeneration => {
                (self.either_way(short, long), 3)
            }
        };
        self.soup(size, k, 0.45)
    }

    /// A small probe of any shape and density.
    pub fn small(&mut self) -> Case {
        let (h, w) = (self.between(3, 12), self.between(3, 12));
        let size = match self.between(0, 11) {
            0 => self.either_way(1, w),
            1..=3 => (h, h),
            _ => (h, w),
        };
        let k = [0, 1, 1, 1, 1, 2, 2, 3, 4, 5][self.between(0, 9)];
        let density = 0.1 + 0.8 * self.0.fraction();
        self.soup(size, k, density)
    }

    /// A probe that runs long enough for one wrong cell to change the count.
    pub fn long(&mut self) -> Case {
        let (size, k) = ((self.between(15, 30), self.between(15, 30)), self.between(2, 11));
        self.soup(size, k, 0.4)
    }

    /// A probe whose population does not fit in `bits` bits, at least while k is small.
    pub fn crowded(&mut self, bits: u32) -> Case {
        let side = 2 << (bits / 2);
        let (size, k) =
            ((side + self.between(0, 9), side + self.between(0, 9)), self.between(0, 1));
        self.soup(size, k, 0.35)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_condition_holds_for_its_examples_until_it_is_removed() {
        let mut probes = Probes::new(1);
        for condition in Condition::ALL {
            for _ in 0..10 {
                let example = probes.meeting(condition);
                assert!(condition.holds(&example), "{condition:?}");
                assert!(!condition.holds(&condition.removed_from(&example)), "{condition:?}");
            }
        }
    }
}
