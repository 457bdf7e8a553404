//! Timing two functions in turn, and saying what the times show.

use std::hint::black_box;

use veclife_common::named::named_enum;

use super::trial::{Cause, Trial};
use crate::tools::timing::{in_turn, median, seconds};

/// Rounds go on until they have taken this long.
const BUDGET_SECONDS: f64 = 0.6;
/// But unless they take this long, there are at least `FEWEST_ROUNDS`.
const PATIENCE_SECONDS: f64 = 2.0;
const FEWEST_ROUNDS: usize = 5;
const MOST_ROUNDS: usize = 101;
/// A smaller ratio is no difference worth explaining.
const CLEAR_RATIO: f64 = 1.25;

pub type Outcome = Result<Measurement, Disagreement>;

/// The two functions gave different answers, so their times mean nothing.
#[derive(Debug)]
pub struct Disagreement;

/// The seconds of each round: before, then after.
pub struct Measurement(pub [Vec<f64>; 2]);

named_enum! {
    /// What the change did to the speed.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub enum Effect as "an effect" {
        /// The medians differ clearly, and `after` wins
        Faster => "faster",
        /// The medians are close
        Same => "same",
        /// The medians differ clearly, and `before` wins
        Slower => "slower",
        /// The medians differ, but more than one round in four says the opposite
        Unclear => "unclear",
    }
}

impl Measurement {
    pub fn provided(self, answers_agree: bool) -> Outcome {
        answers_agree.then_some(self).ok_or(Disagreement)
    }

    pub fn medians(&self) -> [f64; 2] {
        self.0.each_ref().map(|seconds| median(seconds))
    }

    pub fn rounds(&self) -> usize {
        self.0[0].len()
    }

    pub fn speed_up(&self) -> f64 {
        let [before, after] = self.medians();
        before / after
    }

    pub fn effect(&self) -> Effect {
        let [before, after] = &self.0;
        let won = before.iter().zip(after).filter(|(before, after)| after < before).count();
        let (effect, against) = match self.speed_up() {
            ratio if ratio >= CLEAR_RATIO => (Effect::Faster, self.rounds() - won),
            ratio if ratio <= 1.0 / CLEAR_RATIO => (Effect::Slower, won),
            _ => return Effect::Same,
        };
        if 4 * against > self.rounds() { Effect::Unclear } else { effect }
    }
}

/// Races two functions of one type, whose answers must be equal. `call` runs one of them.
pub fn equal<F: Copy, T: PartialEq>(
    trial: Trial,
    before: F,
    after: F,
    call: impl Fn(F) -> T,
) -> Outcome {
    // The compiler cannot see which function it is, so it cannot merge the two or move their work.
    agreeing(trial, || call(black_box(before)), || call(black_box(after)), |a, b| a == b)
}

/// Races two functions that change their data. Each has a copy of `start` for all its rounds,
/// and at the end the copies must be equal.
pub fn on_copies<F: Copy, T: Clone + PartialEq>(
    trial: Trial,
    before: F,
    after: F,
    start: &T,
    call: impl Fn(F, &mut T),
) -> Outcome {
    let [mut first, mut second] = [start.clone(), start.clone()];
    let measurement = measure(
        trial,
        [&mut || call(black_box(before), &mut first), &mut || call(black_box(after), &mut second)],
    );
    measurement.provided(first == second)
}

/// Races any two pieces of work. A first round, which is not counted, compares their answers.
pub fn agreeing<A, B>(
    trial: Trial,
    before: impl Fn() -> A,
    after: impl Fn() -> B,
    agree: impl Fn(&A, &B) -> bool,
) -> Outcome {
    if !agree(&before(), &after()) {
        return Err(Disagreement);
    }
    Ok(measure(trial, [&mut || drop(black_box(before())), &mut || drop(black_box(after()))]))
}

pub fn measure(trial: Trial, mut sides: [&mut dyn FnMut(); 2]) -> Measurement {
    let is_enough = |round, seconds| {
        let allowed = if round < FEWEST_ROUNDS { PATIENCE_SECONDS } else { BUDGET_SECONDS };
        round == MOST_ROUNDS || seconds > allowed
    };
    // Small data is done too soon to be timed, and the other side has pushed it out of the cache.
    let times = if trial.lacks(Cause::Cache) { 100 } else { 1 };
    let mut timed = |side: usize| seconds(trial.clock, || lap(black_box(&mut sides[side]), times));
    let laps = in_turn(trial.clock, 2, &mut timed, &is_enough);
    Measurement(laps.try_into().expect("there are two sides"))
}

/// notebooks/controls.py counts the instructions inside the function of this name.
#[inline(never)]
fn lap(work: &mut dyn FnMut(), times: usize) {
    (0..times).for_each(|_| work());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_effect_follows_the_times() {
        let effect = |after: [f64; 5]| Measurement([vec![10.0; 5], after.into()]).effect();
        assert_eq!(effect([5.0, 5.0, 5.0, 5.0, 11.0]), Effect::Faster);
        assert_eq!(effect([9.0; 5]), Effect::Same);
        assert_eq!(effect([20.0; 5]), Effect::Slower);
        assert_eq!(effect([5.0, 5.0, 5.0, 11.0, 11.0]), Effect::Unclear);
        assert_eq!(effect([20.0, 20.0, 20.0, 9.0, 9.0]), Effect::Unclear);
    }

    #[test]
    fn functions_that_disagree_give_no_measurement() {
        let trial = Trial { clock: &|| 0.0, without: &[] };
        assert!(equal(trial, 1, 2, |answer| answer).is_err());
        assert!(on_copies(trial, 1, 2, &0, |step, total| *total += step).is_err());
    }
}
