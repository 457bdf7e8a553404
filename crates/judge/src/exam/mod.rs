//! The judge: ten tests, then probes to work out the mistake, then the smallest failing input.
//!
//! It knows a program only as a function from a case and a time limit to an [`Execution`].

pub mod cases;
pub mod condition;
pub mod inference;
mod probes;
mod program;
pub mod reading;
mod shrink;
#[cfg(test)]
mod tests;
pub mod verdict;

use std::time::Duration;

use veclife_mistakes::Mistake;
use veclife_system::execution::Execution;

use crate::Life;
use condition::Condition;
use inference::{Inference, infer};
pub use program::{Execute, Trial, USUAL_TIME_LIMIT};
use program::{Program, scaled};
use reading::Place;
use verdict::Verdict;

/// After this much time lost to three or more time-outs, the other tests are not run.
const PATIENCE: Duration = Duration::from_secs(19);

#[derive(Clone, Copy)]
pub struct Exam {
    pub life: Life,
    pub time_limit: Duration,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Diagnosis {
    Mistake(Mistake),
    /// A member of the family that has no name.
    Inferred,
    TooSlow,
    Unknown,
}

pub struct Report {
    pub tests: Vec<(&'static str, Trial)>,
    /// `None` when every test passes.
    pub diagnosis: Option<Diagnosis>,
    pub inference: Inference,
    /// Where the answer stands in untidy output.
    pub place: Place,
    pub smallest_failure: Option<Trial>,
}

impl Report {
    pub fn trials(&self) -> impl Iterator<Item = &Trial> + Clone {
        self.tests.iter().map(|(_, trial)| trial)
    }

    pub fn passed(&self) -> usize {
        self.trials().filter(|trial| trial.verdict() == Verdict::Ok).count()
    }

    /// The first execution, if the program crashes or cannot start whatever the input.
    pub fn fatal_error(&self) -> Option<&Execution> {
        fails_at_once(self.trials()).then(|| self.tests[0].1.execution.as_ref())?
    }
}

impl Exam {
    /// Judges a program. `announce` hears of each test as it ends, with its index.
    pub fn give(self, execute: Execute, announce: &mut dyn FnMut(usize, &str, &Trial)) -> Report {
        let (mut names, mut trials) = (Vec::new(), Vec::new());
        for (index, (name, case)) in cases::tests(self.life, self.seed).into_iter().enumerate() {
            let execution =
                (!is_hopeless(&trials, self.time_limit)).then(|| execute(&case, self.time_limit));
            let trial = Trial { answer: self.life.answer(&case), case, execution, number: None };
            announce(index, name, &trial);
            names.push(name);
            trials.push(trial);
        }
        let passes = trials.iter().all(|trial| trial.verdict() == Verdict::Ok);
        let mut program = Program::new(self.life, execute, trials, self.time_limit);
        let mut inference = Inference::default();
        let mut smallest_failure = None;
        if !passes && is_worth_probing(&program.trials) {
            inference = infer(&mut program, self.seed);
            smallest_failure = shrink::smallest_failure(&mut program, &inference);
        }
        Report {
            diagnosis: (!passes).then(|| self.diagnose(&inference, &program.trials)),
            tests: names.into_iter().zip(program.trials).collect(),
            inference,
            place: program.place,
            smallest_failure,
        }
    }

    fn diagnose(self, inference: &Inference, trials: &[Trial]) -> Diagnosis {
        let Some(description) = &inference.description else {
            return Diagnosis::Unknown;
        };
        let is_about_shape = |condition| {
            matches!(condition, Condition::Tall | Condition::Wide | Condition::NotSquare)
        };
        let is_untidy = |trial: &Trial| trial.verdict() == Verdict::BadOutput;
        let has_number = |trial: &Trial| trial.number.is_some();
        match description.exception {
            Some(condition) if is_about_shape(condition) => Diagnosis::Inferred,
            Some(_) => Diagnosis::Unknown,
            None if !description.model.is_right() => {
                Mistake::of(description.model).map_or(Diagnosis::Inferred, Diagnosis::Mistake)
            }
            None if inference.unanswered.is_some_and(is_about_shape) => Diagnosis::Inferred,
            None if self.is_only_slow(trials) => Diagnosis::TooSlow,
            None if trials.iter().any(is_untidy)
                && trials.iter().all(|trial| has_number(trial) || !trial.is_unanswered()) =>
            {
                Diagnosis::Inferred
            }
            None => Diagnosis::Unknown,
        }
    }

    /// Whether time-outs are the only failures. But a time-out on a case no larger than one that
    /// the program solved with ease is a hang, not slowness.
    fn is_only_slow(self, trials: &[Trial]) -> bool {
        let (answered, others): (Vec<&Trial>, Vec<&Trial>) =
            trials.iter().partition(|trial| trial.number.is_some());
        let with_ease = |trial: &&&Trial| {
            trial.execution.as_ref().is_some_and(|execution| execution.time < self.time_limit / 10)
        };
        let easy = answered.iter().filter(with_ease).map(|trial| trial.case.work()).max();
        let timed_out = others.iter().filter(|trial| trial.verdict() == Verdict::TimeLimit);
        let late = timed_out.map(|trial| trial.case.work()).min();
        let is_late =
            |trial: &&Trial| matches!(trial.verdict(), Verdict::TimeLimit | Verdict::NotRun);
        others.iter().all(is_late) && late > easy
    }
}

fn is_hopeless(trials: &[Trial], time_limit: Duration) -> bool {
    let timed_out = trials.iter().filter(|trial| trial.verdict() == Verdict::TimeLimit);
    let lost: Vec<Duration> =
        timed_out.flat_map(|trial| &trial.execution).map(|execution| execution.time).collect();
    let absent = trials.iter().any(|trial| trial.verdict() == Verdict::CannotStart);
    absent || (lost.len() >= 3 && lost.iter().sum::<Duration>() >= scaled(PATIENCE, time_limit))
}

fn fails_at_once<'a>(mut trials: impl Iterator<Item = &'a Trial>) -> bool {
    trials.all(|trial| {
        matches!(trial.verdict(), Verdict::Crash | Verdict::CannotStart | Verdict::NotRun)
    })
}

/// A program that has never answered may still do so with more time than the tests allowed.
fn is_worth_probing(tests: &[Trial]) -> bool {
    let was_rushed = tests.iter().all(|trial| trial.verdict() == Verdict::TimeLimit);
    was_rushed || tests.iter().any(|trial| trial.number.is_some())
}
