//! Naming the mistake behind a program's answers. A name is given only if it predicts them all.

use clap::ValueEnum;

use super::cases::Case;
use crate::lessons::mistakes::Mistake;

/// A way that a program may behave. Two of the mistakes can be made in two ways.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Model {
    Plain(Mistake),
    OneArrayByColumns,
    OneGenerationShort,
}

impl Model {
    fn all() -> impl Iterator<Item = Model> {
        let plain = Mistake::value_variants().iter().copied().map(Model::Plain);
        plain.chain([Model::OneArrayByColumns, Model::OneGenerationShort])
    }

    pub fn mistake(self) -> Mistake {
        match self {
            Model::Plain(mistake) => mistake,
            Model::OneArrayByColumns => Mistake::OneArray,
            Model::OneGenerationShort => Mistake::OffByOneGeneration,
        }
    }

    /// What a program that behaves this way prints.
    pub fn answer(self, case: &Case) -> usize {
        match self {
            Model::Plain(mistake) => mistake.start(&case.field).answer_after(case.k),
            Model::OneArrayByColumns => {
                let turned = crate::Field::new(case.field.cells().t()).expect("it was a field");
                Mistake::OneArray.start(&turned).answer_after(case.k)
            }
            Model::OneGenerationShort => case.answer_after(case.k.saturating_sub(1)),
        }
    }
}

/// A number that the program printed.
pub struct Observation {
    pub case: Case,
    pub printed: i64,
}

/// The one model that predicts every observation. One wrong answer could match by chance,
/// so it takes two.
pub fn explain(observations: &mut [Observation]) -> Option<Model> {
    // Small cases first: they rule most models out cheaply.
    observations.sort_by_key(|seen| seen.case.work());
    let wrong = observations.iter().filter(|seen| seen.printed != seen.case.answer() as i64);
    wrong.take(2).nth(1)?;
    let mut matching = Model::all().filter(|model| {
        observations.iter().all(|seen| seen.printed == model.answer(&seen.case) as i64)
    });
    let first = matching.next()?;
    matching.all(|other| other.mistake() == first.mistake()).then_some(first)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lessons::judge::cases::{probes, tests};

    fn observe(answer: impl Fn(&Case) -> usize) -> Vec<Observation> {
        let small_tests = tests().into_iter().take(8).map(|(_, case)| case);
        let observe = |case| Observation { printed: answer(&case) as i64, case };
        small_tests.chain(probes()).map(observe).collect()
    }

    #[test]
    fn each_model_is_recognised() {
        for model in Model::all() {
            assert_eq!(explain(&mut observe(|case| model.answer(case))), Some(model));
        }
    }

    #[test]
    fn three_probes_tell_all_the_models_apart() {
        let probes = &probes()[..3];
        let mut signatures = vec![probes.iter().map(Case::answer).collect::<Vec<_>>()];
        for model in Model::all() {
            let signature = probes.iter().map(|probe| model.answer(probe)).collect();
            assert!(!signatures.contains(&signature), "{model:?}");
            signatures.push(signature);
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
