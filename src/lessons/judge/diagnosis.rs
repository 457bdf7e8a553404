//! Naming the mistake behind a program's answers. A name is given only if it predicts them all.

use crate::named::Named;

use super::cases::Case;
use crate::Field;
use crate::lessons::mistakes::{Mistake, wrong};

/// A way that a program may behave. Some of the mistakes can be made in several ways.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Model {
    Plain(Mistake),
    OneArrayByColumns,
    /// Counts the neighbours whose whole code is 1.
    UnmaskedEqualsOne,
    /// Counts the neighbours whose whole code is not 0.
    UnmaskedNotZero,
    SignedByteTotal,
    OneGenerationShort,
}

impl Model {
    const VARIANTS: [Model; 5] = [
        Model::OneArrayByColumns,
        Model::UnmaskedEqualsOne,
        Model::UnmaskedNotZero,
        Model::SignedByteTotal,
        Model::OneGenerationShort,
    ];

    fn all() -> impl Iterator<Item = Model> {
        Mistake::VARIANTS.iter().copied().map(Model::Plain).chain(Model::VARIANTS)
    }

    pub fn mistake(self) -> Mistake {
        match self {
            Model::Plain(mistake) => mistake,
            Model::OneArrayByColumns => Mistake::OneArray,
            Model::UnmaskedEqualsOne | Model::UnmaskedNotZero => Mistake::Unmasked,
            Model::SignedByteTotal => Mistake::U8Total,
            Model::OneGenerationShort => Mistake::OffByOneGeneration,
        }
    }

    /// What a program that behaves this way prints.
    pub fn answer(self, case: &Case) -> i64 {
        let plain = |field: &Field| self.mistake().start(field).answer_after(case.k) as i64;
        let two_bits = |read| {
            let mut board = case.field.cells().to_owned();
            (0..case.k).for_each(|_| wrong::two_bits(&mut board, read));
            board.fold(0, |total, &cell| total + i64::from(cell))
        };
        match self {
            Model::Plain(_) => plain(&case.field),
            Model::OneArrayByColumns => {
                plain(&Field::new(case.field.cells().t()).expect("it was a field"))
            }
            Model::UnmaskedEqualsOne => two_bits(|code| u8::from(code == 1)),
            Model::UnmaskedNotZero => two_bits(|code| u8::from(code != 0)),
            Model::SignedByteTotal => (plain(&case.field) as i8).into(),
            Model::OneGenerationShort => case.answer_after(case.k.saturating_sub(1)),
        }
    }
}

/// A number that the program printed, beside the right one.
pub struct Observation {
    pub case: Case,
    pub answer: i64,
    pub printed: i64,
}

/// The one model that predicts every observation. One wrong answer could match by chance,
/// so it takes two.
pub fn explain(observations: &mut [Observation]) -> Option<Model> {
    // Small cases first: they rule most models out cheaply.
    observations.sort_by_key(|seen| seen.case.work());
    if observations.iter().filter(|seen| seen.printed != seen.answer).count() < 2 {
        return None;
    }
    let mut matching = Model::all()
        .filter(|model| observations.iter().all(|seen| seen.printed == model.answer(&seen.case)));
    let first = matching.next()?;
    matching.all(|other| other.mistake() == first.mistake()).then_some(first)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lessons::judge::cases::{probes, tests};

    fn observe(answer: impl Fn(&Case) -> i64) -> Vec<Observation> {
        let small_tests = tests().into_iter().take(8).map(|(_, case)| case);
        let observe =
            |case: Case| Observation { printed: answer(&case), answer: case.answer(), case };
        small_tests.chain(probes()).map(observe).collect()
    }

    #[test]
    fn each_model_is_recognised() {
        for model in Model::all() {
            assert_eq!(explain(&mut observe(|case| model.answer(case))), Some(model));
        }
    }

    #[test]
    fn three_probes_tell_all_the_mistakes_apart() {
        let probes = &probes()[..3];
        let mut signatures = vec![(None, probes.iter().map(Case::answer).collect::<Vec<_>>())];
        for model in Model::all() {
            let signature: Vec<i64> = probes.iter().map(|probe| model.answer(probe)).collect();
            let twin = signatures.iter().find(|(_, other)| *other == signature);
            assert!(twin.is_none_or(|(mistake, _)| *mistake == Some(model.mistake())), "{model:?}");
            signatures.push((Some(model.mistake()), signature));
        }
    }

    #[test]
    fn near_misses_get_no_name() {
        let roll = Model::Plain(Mistake::Roll);
        assert_eq!(explain(&mut observe(|_| 0)), None, "bool-sum is right when k = 0");
        assert_eq!(explain(&mut observe(|case| case.answer() + 1)), None);
        assert_eq!(explain(&mut observe(|case| case.answer_after(case.k + 2))), None);
        assert_eq!(explain(&mut observe(|case| roll.answer(case) % 256)), None, "two mistakes");
        assert_eq!(explain(&mut observe(Case::answer)), None);
    }
}
