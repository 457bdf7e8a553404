//! The judge: ten tests, then probes to name the mistake, then the smallest failing input.
//!
//! It knows a program only as a function from an input and a time limit to a [`Execution`].

pub mod cases;
mod diagnosis;
mod shrink;
pub mod verdict;

use std::time::Duration;

use super::mistakes::Mistake;
use crate::lessons::execution::Execution;
use cases::Case;
use diagnosis::{Model, Observation};
use shrink::shrink;
use verdict::Verdict;

/// After this much time lost to three or more time-outs, the other tests are not run.
const PATIENCE: Duration = Duration::from_secs(19);
/// Probing and shrinking stop when the program has had this long in all.
const BUDGET: Duration = Duration::from_secs(24);
/// Probes ask whether a program is right, not fast, so they get at least this long.
const PROBE_LIMIT: Duration = Duration::from_secs(2);
/// These probes tell all the mistakes apart, so they run even past the budget.
const ALWAYS_PROBED: usize = 3;
/// What starting and watching a run costs us, counted against the budget.
const OVERHEAD: Duration = Duration::from_millis(15);

/// A case and what the program made of it.
#[derive(Clone)]
pub struct Trial {
    pub case: Case,
    pub answer: i64,
    pub run: Option<Execution>,
}

impl Trial {
    pub fn verdict(&self) -> Verdict {
        self.run.as_ref().map_or(Verdict::NotRun, |run| run.verdict(self.answer))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Diagnosis {
    Mistake(Mistake),
    TooSlow,
    Unknown,
}

pub struct Report {
    pub tests: Vec<(&'static str, Trial)>,
    /// `None` when every test passes.
    pub diagnosis: Option<Diagnosis>,
    pub smallest_failure: Option<Trial>,
}

impl Report {
    pub fn passed(&self) -> usize {
        self.tests.iter().filter(|(_, trial)| trial.verdict() == Verdict::Ok).count()
    }
}

type Program<'a> = &'a mut dyn FnMut(&str, Duration) -> Execution;

/// A program, and how long it has run so far.
struct Candidate<'a> {
    program: Program<'a>,
    time_limit: Duration,
    spent: Duration,
}

impl Candidate<'_> {
    fn try_case(&mut self, case: Case) -> Trial {
        let run = (self.program)(&case.input(), self.time_limit);
        self.spent += run.time + OVERHEAD;
        Trial { answer: case.answer(), case, run: Some(run) }
    }

    fn has_time(&self) -> bool {
        self.spent < BUDGET
    }
}

/// Judges a program. `announce` hears of each test as it ends, with its index.
pub fn judge(
    program: Program,
    time_limit: Duration,
    announce: &mut dyn FnMut(usize, &str, &Trial),
) -> Report {
    let mut candidate = Candidate { program, time_limit, spent: Duration::ZERO };
    let mut tests: Vec<(&str, Trial)> = Vec::new();
    for (index, (name, case)) in cases::tests().into_iter().enumerate() {
        let trial = match is_hopeless(tests.iter().map(|(_, trial)| trial)) {
            true => Trial { answer: case.answer(), case, run: None },
            false => candidate.try_case(case),
        };
        announce(index, name, &trial);
        tests.push((name, trial));
    }
    let mut report = Report { tests, diagnosis: None, smallest_failure: None };
    if report.passed() < report.tests.len() {
        let mut trials: Vec<Trial> = report.tests.iter().map(|(_, trial)| trial.clone()).collect();
        candidate.time_limit = time_limit.max(PROBE_LIMIT);
        probe(&mut candidate, &mut trials);
        let model = diagnosis::explain(&mut observations(&trials));
        report.diagnosis = Some(match model {
            Some(model) => Diagnosis::Mistake(model.mistake()),
            None if is_right_but_slow(&trials, time_limit) => Diagnosis::TooSlow,
            None => Diagnosis::Unknown,
        });
        report.smallest_failure = smallest_failure(&mut candidate, trials, model);
    }
    report
}

fn is_hopeless<'a>(mut trials: impl Iterator<Item = &'a Trial> + Clone) -> bool {
    let timed_out = trials.clone().filter(|trial| trial.verdict() == Verdict::TimeLimit);
    let lost: Vec<Duration> = timed_out.flat_map(|trial| &trial.run).map(|run| run.time).collect();
    let absent = trials.any(|trial| trial.verdict() == Verdict::CannotStart);
    absent || (lost.len() >= 3 && lost.iter().sum::<Duration>() >= PATIENCE)
}

fn probe(candidate: &mut Candidate, trials: &mut Vec<Trial>) {
    if is_hopeless(trials.iter()) && observations(trials).is_empty() {
        return;
    }
    for (index, probe) in cases::probes().into_iter().enumerate() {
        let stuck = index > 0 && trials[trials.len() - 1].verdict() == Verdict::TimeLimit;
        if stuck || (index >= ALWAYS_PROBED && !candidate.has_time()) {
            return;
        }
        trials.push(candidate.try_case(probe));
    }
}

fn observations(trials: &[Trial]) -> Vec<Observation> {
    let observe = |trial: &Trial| {
        let printed = trial.run.as_ref()?.printed()?;
        Some(Observation { case: trial.case.clone(), answer: trial.answer, printed })
    };
    trials.iter().filter_map(observe).collect()
}

/// Right whenever it finishes. But a time-out on a case no larger than one that it solved with
/// ease is a hang, not slowness.
fn is_right_but_slow(trials: &[Trial], time_limit: Duration) -> bool {
    let with = |verdict| trials.iter().filter(move |trial| trial.verdict() == verdict);
    let with_ease =
        |trial: &&Trial| trial.run.as_ref().is_some_and(|run| run.time < time_limit / 10);
    let easy = with(Verdict::Ok).filter(with_ease).map(|trial| trial.case.work()).max();
    let late = with(Verdict::TimeLimit).map(|trial| trial.case.work()).min();
    let [right, timed_out, not_run] =
        [Verdict::Ok, Verdict::TimeLimit, Verdict::NotRun].map(|verdict| with(verdict).count());
    right >= ALWAYS_PROBED && right + timed_out + not_run == trials.len() && late > easy
}

fn smallest_failure(
    candidate: &mut Candidate,
    trials: Vec<Trial>,
    model: Option<Model>,
) -> Option<Trial> {
    let faults = trials.into_iter().filter(|trial| trial.verdict().is_fault());
    // With a name for the mistake, show an input on which that is what goes wrong.
    let named = |trial: &Trial| model.is_none() || trial.verdict() == Verdict::WrongAnswer;
    let mut smallest = faults.filter(named).min_by_key(|trial| trial.case.work())?;
    let verdict = smallest.verdict();

    // The model shrinks for free, but only the program itself can confirm the result.
    if let Some(model) = model {
        let case = shrink(smallest.case.clone(), |case| Some(model.answer(case) != case.answer()));
        let trial = candidate.try_case(case);
        if trial.verdict() == verdict {
            return Some(trial);
        }
    }
    shrink(smallest.case.clone(), |case| {
        let trial = candidate.has_time().then(|| candidate.try_case(case.clone()))?;
        let fails = trial.verdict() == verdict;
        if fails {
            smallest = trial;
        }
        Some(fails)
    });
    Some(smallest)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lessons::execution::Ending;

    /// Judges a pretend program that takes 200 ms, or for ever where `behaviour` gives `None`.
    /// Gives the time that it would have taken too.
    fn judged_within(limit: u64, behaviour: impl Fn(&Case) -> Option<i64>) -> (Report, Duration) {
        let mut total = Duration::ZERO;
        let mut program = |text: &str, limit: Duration| {
            let input = crate::read(text.as_bytes(), Default::default()).unwrap();
            let printed = behaviour(&Case { field: input.field, k: input.generations.unwrap() });
            let time = printed.map_or(limit, |_| Duration::from_millis(200).min(limit));
            let ending = if time < limit { Ending::Exited } else { Ending::OutOfTime };
            total += time;
            let stdout = format!("{}\n", printed.unwrap_or(0));
            Execution { ending, stdout, time, ..Execution::not_started(String::new()) }
        };
        (judge(&mut program, Duration::from_millis(limit), &mut |_, _, _| {}), total)
    }

    fn judged(behaviour: impl Fn(&Case) -> Option<i64>) -> (Report, Duration) {
        judged_within(5000, behaviour)
    }

    fn slowly(answer: i64, case: &Case) -> Option<i64> {
        (case.work() < 1_000_000).then_some(answer)
    }

    #[test]
    fn a_right_program_gets_no_diagnosis() {
        let (report, _) = judged(|case| Some(case.answer()));
        assert_eq!((report.passed(), report.diagnosis), (10, None));
    }

    #[test]
    fn right_but_late_is_too_slow() {
        let (report, _) = judged(|case| slowly(case.answer(), case));
        assert_eq!((report.passed(), report.diagnosis), (8, Some(Diagnosis::TooSlow)));
    }

    #[test]
    fn a_limit_too_tight_for_any_test_still_leaves_a_diagnosis() {
        let (report, _) = judged_within(50, |case| Some(case.answer()));
        assert_eq!((report.passed(), report.diagnosis), (0, Some(Diagnosis::TooSlow)));
        let (report, _) = judged_within(50, |case| Some(case.answer_after(case.k + 1)));
        assert_eq!(report.diagnosis, Some(Diagnosis::Mistake(Mistake::OffByOneGeneration)));
    }

    #[test]
    fn wrong_and_late_is_named_for_the_mistake() {
        let (report, _) = judged(|case| slowly(case.answer() % 256, case));
        assert_eq!(report.diagnosis, Some(Diagnosis::Mistake(Mistake::U8Total)));
        assert_eq!(report.smallest_failure.unwrap().answer, 256);
    }

    #[test]
    fn a_hang_is_not_slowness_and_is_not_waited_for_ten_times() {
        let (report, time) = judged(|_| None);
        assert_eq!(report.diagnosis, Some(Diagnosis::Unknown));
        assert_eq!((report.tests[9].1.verdict(), time), (Verdict::NotRun, Duration::from_secs(20)));

        let (report, _) = judged(|case| (case.k > 0).then(|| case.answer()));
        assert_eq!((report.passed(), report.diagnosis), (9, Some(Diagnosis::Unknown)));
    }

    #[test]
    fn an_unknown_fault_is_shrunk_by_asking_the_program() {
        let (report, time) = judged(|case| Some(case.answer() + i64::from(case.field.dim().1 > 6)));
        assert_eq!(report.diagnosis, Some(Diagnosis::Unknown));
        assert_eq!(report.smallest_failure.unwrap().case.input(), "1 7 0\n.......\n");
        assert!(time < Duration::from_secs(30));
    }
}
