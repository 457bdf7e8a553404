//! Making a failing input as small as it will go.

use ndarray::{ArrayView2, Axis, Slice};
use veclife_mistakes::Case;

use super::inference::Inference;
use super::program::{Program, Trial};
use super::verdict::Verdict;
use crate::Life;

/// How many cell updates may go into shrinking with a model, and how many probes without one.
const MOST_SIMULATED: usize = 50_000_000;
const MOST_PROBES: usize = 40;

/// The smallest input found on which the answer is wrong, or else on which there is none.
pub fn smallest_failure(program: &mut Program, inference: &Inference) -> Option<Trial> {
    let life = program.life;
    // Each time-out would cost a wait.
    let gives_up = |trial: &Trial| trial.is_unanswered() && trial.verdict() != Verdict::TimeLimit;
    let fails: &dyn Fn(&Trial) -> bool =
        if program.trials.iter().any(Trial::is_wrong) { &Trial::is_wrong } else { &gives_up };
    let failures = program.trials.iter().filter(|trial| fails(trial));
    let mut smallest = failures.min_by_key(|trial| trial.case.work())?.clone();

    // A model shrinks for free, but only the program itself can confirm the result.
    let model = inference.description.as_ref().map(|description| description.model);
    if let Some(model) = model.filter(|model| !model.is_right()) {
        let mut simulated = 0;
        let case = shrink(life, smallest.case.clone(), |case| {
            simulated += case.work();
            let is_answered = inference.unanswered.is_none_or(|condition| !condition.holds(case));
            (simulated < MOST_SIMULATED)
                .then(|| is_answered && case.answer_of(model) != life.answer(case))
        });
        if let Some(trial) = program.ask(case).filter(|trial| fails(trial)) {
            return Some(trial.clone());
        }
    }
    let last_probe = program.trials.len() + MOST_PROBES;
    shrink(life, smallest.case.clone(), |case| {
        let may_ask = program.has_time_to_spare() && program.trials.len() < last_probe;
        let trial = may_ask.then(|| program.ask(case.clone()))??;
        if fails(trial) {
            smallest = trial.clone();
        }
        Some(fails(trial))
    });
    Some(smallest)
}

/// Takes any smaller case that still fails, until none does.
/// `fails` answers `None` when there is no time left to ask.
fn shrink(life: Life, mut case: Case, mut fails: impl FnMut(&Case) -> Option<bool>) -> Case {
    loop {
        let verdict = |smaller: Case| match fails(&smaller) {
            Some(false) => None,
            Some(true) => Some(Some(smaller)),
            None => Some(None),
        };
        let found = smaller_cases(life, &case).find_map(verdict).flatten();
        match found {
            Some(smaller) => case = smaller,
            None => return case,
        }
    }
}

/// The boldest first: fewer generations, a part of the field, no live cell, then one live cell fewer.
fn smaller_cases(life: Life, case: &Case) -> impl Iterator<Item = Case> {
    let Case { field, k } = case;
    let with_cells = |cells: ArrayView2<u8>| Case { field: cells.to_owned(), k: *k };

    let mut fewer = vec![0, 1, k / 2, k.saturating_sub(1)];
    fewer.retain(|fewer| fewer < k);
    fewer.dedup();
    let shorter = fewer.into_iter().map(|k| case.with_k(k));
    // A fault in a late generation may need just that one.
    let later = (*k > 1).then(|| Case { field: (life.evolve)(&case.with_k(1)), k: k - 1 });

    let (h, w) = field.dim();
    let cuts = (1..=h.max(w).ilog2()).flat_map(move |halvings| {
        let sides = [(Axis(0), h), (Axis(1), w)].into_iter();
        sides.filter(move |(_, side)| side >> halvings > 0).flat_map(move |(axis, side)| {
            let cut = side >> halvings;
            [(axis, Slice::from(..side - cut)), (axis, Slice::from(cut..))]
        })
    });
    let parts = cuts.map(move |(axis, slice)| with_cells(field.slice_axis(axis, slice)));

    let empty = (case.population() > 1).then(|| {
        let mut case = case.clone();
        case.field.fill(0);
        case
    });
    let live = field.iter().enumerate().filter(|&(_, &cell)| cell == 1);
    let sparser = live.map(move |(index, _)| {
        let mut case = case.clone();
        case.field[[index / w, index % w]] = 0;
        case
    });
    shorter.chain(parts).chain(later).chain(empty).chain(sparser)
}

#[cfg(test)]
mod tests {
    use veclife_mistakes::Mistake;

    use super::*;
    use crate::exam::probes::Probes;
    use crate::exam::tests::LIFE;

    fn start() -> Case {
        Probes::new(1).soup((20, 30), 9, 0.5)
    }

    #[test]
    fn a_torus_shows_on_a_few_cells() {
        let fails = |case: &Case| case.answer_of(Mistake::Roll.models()[0]) != LIFE.answer(case);
        let small = shrink(LIFE, start(), |case| Some(fails(case)));
        assert!(fails(&small));
        assert!(small.work() <= 4, "{small:?}");
    }

    #[test]
    fn out_of_time_it_keeps_what_it_has() {
        assert_eq!(shrink(LIFE, start(), |_| None).field, start().field);
    }
}
