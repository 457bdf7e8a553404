//! What one execution of a program came to.

use veclife_system::execution::{Ending, Execution};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Ok,
    WrongAnswer,
    BadOutput,
    Crash,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    CannotStart,
    NotRun,
}

/// The number printed, if the program finished and printed nothing else.
pub fn printed(execution: &Execution) -> Option<i64> {
    let number = execution.stdout.trim_start_matches('\u{FEFF}').trim().parse().ok();
    number.filter(|_| execution.ending == Ending::Exited)
}

impl Verdict {
    pub fn of(execution: &Execution, answer: i64) -> Verdict {
        match (&execution.ending, printed(execution)) {
            (Ending::Exited, Some(printed)) if printed == answer => Verdict::Ok,
            (Ending::Exited, Some(_)) => Verdict::WrongAnswer,
            (Ending::Exited, None) => Verdict::BadOutput,
            (Ending::Crashed(_), _) => Verdict::Crash,
            (Ending::OutOfTime, _) => Verdict::TimeLimit,
            (Ending::OutOfMemory, _) => Verdict::MemoryLimit,
            (Ending::Flooded, _) => Verdict::OutputLimit,
            (Ending::NotStarted(_), _) => Verdict::CannotStart,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Verdict::Ok => "ok",
            Verdict::WrongAnswer => "wrong-answer",
            Verdict::BadOutput => "bad-output",
            Verdict::Crash => "crash",
            Verdict::TimeLimit => "time-limit",
            Verdict::MemoryLimit => "memory-limit",
            Verdict::OutputLimit => "output-limit",
            Verdict::CannotStart => "cannot-start",
            Verdict::NotRun => "not-run",
        }
    }
}
