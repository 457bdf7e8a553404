//! The program that is being judged: asking it, and remembering what it said.

use std::time::Duration;

use veclife_mistakes::Case;
use veclife_system::execution::{Ending, Execution};

use super::reading::{Place, Reading, Sample};
use super::verdict::{Verdict, printed};
use crate::Life;

/// Work that only improves the report stops when the program has had this long in all.
const SOFT_BUDGET: Duration = Duration::from_secs(22);
/// Then all probing stops.
const HARD_BUDGET: Duration = Duration::from_secs(45);
pub const USUAL_TIME_LIMIT: Duration = Duration::from_secs(5);
/// Probes ask whether a program is right, not fast, so they get at least this long.
const PROBE_LIMIT: Duration = Duration::from_secs(2);
const MOST_TIME_OUTS_IN_A_ROW: usize = 3;
/// What starting and watching an execution costs us, counted against the budgets.
const OVERHEAD: Duration = Duration::from_millis(15);
/// How much of a probe's stdout is kept once its number has been read.
const STDOUT_KEPT: usize = 1 << 10;

/// Executes the program on a case, within a time limit.
pub type Execute<'a> = &'a mut dyn FnMut(&Case, Duration) -> Execution;

/// A higher time limit raises every budget with it.
pub fn scaled(budget: Duration, time_limit: Duration) -> Duration {
    budget.mul_f64(time_limit.div_duration_f64(USUAL_TIME_LIMIT).max(1.0))
}

/// A case and what the program made of it.
#[derive(Clone)]
pub struct Trial {
    pub case: Case,
    pub answer: i64,
    pub execution: Option<Execution>,
    /// The program's answer, even if it was printed untidily.
    pub number: Option<i64>,
}

impl Trial {
    pub fn verdict(&self) -> Verdict {
        self.execution
            .as_ref()
            .map_or(Verdict::NotRun, |execution| Verdict::of(execution, self.answer))
    }

    pub fn is_wrong(&self) -> bool {
        self.number.is_some_and(|number| number != self.answer)
    }

    /// Whether there is no answer, although the case is not just too much work.
    pub fn is_unanswered(&self) -> bool {
        match self.verdict() {
            Verdict::Crash | Verdict::BadOutput => self.number.is_none(),
            Verdict::TimeLimit => !self.case.is_heavy(),
            _ => false,
        }
    }

    /// What the program printed, if it ended well.
    fn output(&self) -> Option<&str> {
        let execution = self.execution.as_ref()?;
        (execution.ending == Ending::Exited).then_some(&execution.stdout)
    }

    pub fn reading(&self, place: Place) -> Option<Reading<'_>> {
        place.read(self.output()?)
    }

    fn read(&mut self, place: Place) {
        let tidy = self.execution.as_ref().and_then(printed);
        self.number = tidy.or_else(|| Some(self.reading(place)?.number));
    }
}

pub struct Program<'a> {
    pub life: Life,
    execute: Execute<'a>,
    /// The tests, then the probes.
    pub trials: Vec<Trial>,
    pub place: Place,
    time_limit: Duration,
    probe_limit: Duration,
    spent: Duration,
    time_outs_in_a_row: usize,
}

impl<'a> Program<'a> {
    /// Takes over a program that has had its tests.
    pub fn new(
        life: Life,
        execute: Execute<'a>,
        mut trials: Vec<Trial>,
        time_limit: Duration,
    ) -> Program<'a> {
        let untidy = trials.iter().filter(|trial| trial.verdict() == Verdict::BadOutput);
        let samples = untidy.filter_map(|trial| {
            Some(Sample { case: &trial.case, answer: trial.answer, output: trial.output()? })
        });
        let place = Place::of_answer(&samples.collect::<Vec<_>>());
        trials.iter_mut().for_each(|trial| trial.read(place));

        let time = |trial: &Trial| Some(trial.execution.as_ref()?.time + OVERHEAD);
        let spent = trials.iter().filter_map(time).sum();
        let answered = trials.iter().filter(|trial| trial.number.is_some());
        let ample = answered.filter_map(time).min().map_or(time_limit, |quickest| 10 * quickest);
        let probe_limit = ample.min(time_limit).max(scaled(PROBE_LIMIT, time_limit));
        Program {
            life,
            execute,
            trials,
            place,
            time_limit,
            probe_limit,
            spent,
            time_outs_in_a_row: 0,
        }
    }

    /// `None` when the program has had all the time that it gets.
    pub fn ask(&mut self, case: Case) -> Option<&Trial> {
        if self.is_out_of_time() {
            return None;
        }
        let execution = (self.execute)(&case, self.probe_limit);
        self.spent += execution.time + OVERHEAD;
        let is_late = execution.ending == Ending::OutOfTime;
        self.time_outs_in_a_row = if is_late { self.time_outs_in_a_row + 1 } else { 0 };

        let mut trial = Trial {
            answer: self.life.answer(&case),
            case,
            execution: Some(execution),
            number: None,
        };
        trial.read(self.place);
        let long = |execution: &&mut Execution| execution.stdout.len() > STDOUT_KEPT;
        if let Some(execution) = trial.execution.as_mut().filter(long) {
            execution.stdout = execution.stdout.chars().take(STDOUT_KEPT).chain(['…']).collect();
        }
        self.trials.push(trial);
        self.trials.last()
    }

    pub fn is_out_of_time(&self) -> bool {
        self.spent >= scaled(HARD_BUDGET, self.time_limit)
            || self.time_outs_in_a_row >= MOST_TIME_OUTS_IN_A_ROW
    }

    pub fn has_time_to_spare(&self) -> bool {
        self.spent < scaled(SOFT_BUDGET, self.time_limit)
    }
}
