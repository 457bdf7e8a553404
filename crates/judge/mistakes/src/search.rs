//! Finding the members of the family that print what a program printed.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use crate::Case;
use crate::model::{Kind, Model};
use crate::slips::{ANY_SIDES, ANY_WEIGHTS, Change, NUDGES, SLIPS};

/// A case that takes more work than this is tried last, and does not guide the climb.
const TINY: usize = 150;
/// How many models the climb looks around before it gives up.
const MOST_STEPS: usize = 30;
const MOST_FITS: usize = 600;
/// How many neighbourhoods differ from the right one in four cells or fewer.
const NEAR_WEIGHTS: usize = 2851;
/// How many simulations may go into the search for a rule, for each model.
const MOST_RULE_TRIES: usize = 3000;

/// A number that the program printed.
#[derive(Clone, Copy)]
pub struct Clue<'a> {
    pub case: &'a Case,
    pub printed: i64,
}

/// How far from the right program a search goes.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Reach {
    OneSlip,
    TwoSlips,
    WholeFamily,
}

/// Models that fit every clue, the shortest first. `guesses` are models that fitted earlier.
pub fn fitting(mut clues: Vec<Clue>, guesses: &[Model], reach: Reach) -> Vec<Model> {
    clues.sort_by_key(|clue| clue.case.work());
    let tiny = clues.partition_point(|clue| clue.case.work() <= TINY);
    let mut search = Search { clues, tiny };

    let right = Model::default();
    let earlier = guesses.iter().copied().chain(guesses.iter().take(1).copied().flat_map(around));
    let mut fits = search.among(around(right).chain(earlier).chain([right]));
    if fits.is_empty() && reach >= Reach::TwoSlips {
        let slips = SLIPS.iter().enumerate();
        fits = search.among(slips.flat_map(|(i, slip)| changed(right.with(slip), &SLIPS[i + 1..])));
    }
    if fits.is_empty() && reach == Reach::WholeFamily {
        fits.extend(search.far_fit(guesses.first().copied()));
    }
    search.with_rivals(fits)
}

/// The right program, and those with one slip that is of none of these kinds.
fn one_slip_apart_from(kinds: &[Kind]) -> impl Iterator<Item = Model> {
    let right = Model::default();
    let is_other = |model: &Model| model.kinds().all(|kind| !kinds.contains(&kind));
    [right].into_iter().chain(changed(right, &SLIPS).filter(is_other))
}

fn changed(model: Model, changes: &[Change]) -> impl Iterator<Item = Model> {
    changes.iter().map(move |change| model.with(change))
}

fn around(model: Model) -> impl Iterator<Item = Model> {
    changed(model, &SLIPS).chain(changed(model, &NUDGES))
}

/// Chooses the entries of the rule that are not yet `decided`, so that the model fits the clues.
/// An entry is chosen only when a clue uses it.
fn solve_rule(model: Model, clues: &[Clue], decided: u32, tries: &mut usize) -> Option<Model> {
    let Some((clue, later)) = clues.split_first() else { return Some(model) };
    *tries = tries.checked_sub(1)?;
    let simulation = model.simulate(&clue.case.field, clue.case.k);
    let mut open = simulation.entries_used & !decided;
    if simulation.total() == clue.printed
        && let Some(solved) = solve_rule(model, later, decided | open, tries)
    {
        return Some(solved);
    }
    // Otherwise one of the open entries is the first that must change.
    let mut decided = decided;
    while open != 0 {
        let entry = 1 << open.trailing_zeros();
        (open, decided) = (open ^ entry, decided | entry);
        let solved = solve_rule(model.with(|model| model.rule.flip(entry)), clues, decided, tries);
        if solved.is_some() {
            return solved;
        }
    }
    None
}

struct Search<'a> {
    /// The first `tiny` of them are tiny.
    clues: Vec<Clue<'a>>,
    tiny: usize,
}

impl Search<'_> {
    fn fits(&mut self, model: Model) -> bool {
        let missed = self.clues.iter().position(|clue| clue.case.answer_of(model) != clue.printed);
        // A clue that rules out one model is likely to rule out the next.
        if let Some(index) = missed.filter(|&index| 0 < index && index < self.tiny) {
            self.clues.swap(index - 1, index);
        }
        missed.is_none()
    }

    fn among(&mut self, models: impl Iterator<Item = Model>) -> Vec<Model> {
        models.filter(|&model| self.fits(model)).collect()
    }

    /// Three parts have too many forms to be listed as slips: the rule, the weights and the sides.
    /// This tries all forms of each with any one slip, the quickest searches first.
    fn far_fit(&mut self, guess: Option<Model>) -> Option<Model> {
        let right = Model::default();
        let alone = || changed(right, &ANY_WEIGHTS).chain(changed(right, &ANY_SIDES));
        let with_sides = one_slip_apart_from(&[Kind::Edges, Kind::Rule])
            .flat_map(|model| changed(model, &ANY_SIDES));
        let with_weights = one_slip_apart_from(&[Kind::Neighbours, Kind::Rule])
            .flat_map(|model| changed(model, &ANY_WEIGHTS[..NEAR_WEIGHTS]));
        (alone().find(|&model| self.fits(model)))
            .or_else(|| self.with_any_rule(one_slip_apart_from(&[Kind::Rule]).chain(alone())))
            .or_else(|| self.climb(guess))
            .or_else(|| with_sides.chain(with_weights).find(|&model| self.fits(model)))
    }

    fn with_any_rule(&self, mut models: impl Iterator<Item = Model>) -> Option<Model> {
        // A sparse field uses few entries of the rule, so each clue leaves few to choose.
        let mut clues = self.clues.clone();
        clues.sort_by_cached_key(|clue| clue.case.population() * clue.case.k.max(1).pow(2));
        models.find_map(|model| solve_rule(model, &clues, 0, &mut { MOST_RULE_TRIES }))
    }

    /// Adds the fits that change the shortest, or replace one of its mistakes, until no shorter
    /// one turns up.
    fn with_rivals(&mut self, mut fits: Vec<Model>) -> Vec<Model> {
        let mut explored = None;
        loop {
            let mut seen = HashSet::new();
            fits.retain(|&model| seen.insert(model));
            fits.sort_by_cached_key(|model| model.length());
            fits.truncate(MOST_FITS);
            match fits.first().copied() {
                Some(shortest) if explored != Some(shortest) => {
                    let replaced = shortest.kinds().map(|kind| shortest.without(kind));
                    let near = [shortest].into_iter().chain(replaced).flat_map(around);
                    fits.extend(self.among(near.filter(|&model| seen.insert(model))));
                    explored = Some(shortest);
                }
                _ => return fits,
            }
        }
    }

    /// Looks around the model that is nearest to the clues, again and again, until one fits.
    fn climb(&mut self, guess: Option<Model>) -> Option<Model> {
        let mut models: Vec<Model> = [Model::default()].into_iter().chain(guess).collect();
        let mut seen: HashSet<Model> = models.iter().copied().collect();
        let mut nearest: BinaryHeap<_> = (0..models.len()).map(|i| Reverse((0, i))).collect();
        for _ in 0..MOST_STEPS {
            let Reverse((_, index)) = nearest.pop()?;
            let parent = models[index];
            let too_far = self.distance(parent, f64::INFINITY)? * 1.2;
            for model in around(parent).filter(|&model| seen.insert(model)) {
                let Some(distance) = self.distance(model, too_far) else { continue };
                if distance == 0.0 && self.fits(model) {
                    return Some(model);
                }
                let score = 100.0 * (distance + 0.25 * model.length() as f64);
                nearest.push(Reverse((score as u32, models.len())));
                models.push(model);
            }
        }
        None
    }

    /// How far a model is from the tiny clues, unless that is too far. With the logarithm, a few
    /// exact answers count for more than many near ones.
    fn distance(&self, model: Model, too_far: f64) -> Option<f64> {
        self.clues[..self.tiny].iter().try_fold(0.0, |distance, clue| {
            let error = clue.case.answer_of(model).abs_diff(clue.printed) as f64;
            Some(distance + error.ln_1p()).filter(|&distance| distance <= too_far)
        })
    }
}
