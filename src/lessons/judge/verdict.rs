//! What one run of a program came to.

use std::time::Duration;

/// How a run ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    Exited,
    /// With a description such as "exit code 3".
    Crashed(String),
    OutOfTime,
    OutOfMemory,
    Flooded,
    /// With the system's reason.
    NotStarted(String),
}

/// All that was seen of a run.
#[derive(Clone, Debug)]
pub struct Run {
    pub ending: Ending,
    pub stdout: String,
    /// Only its end.
    pub stderr: String,
    pub time: Duration,
    pub peak_bytes: u64,
    pub read_no_input: bool,
    pub processes_left: usize,
}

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

impl Run {
    pub fn not_started(reason: String) -> Run {
        Run {
            ending: Ending::NotStarted(reason),
            stdout: String::new(),
            stderr: String::new(),
            time: Duration::ZERO,
            peak_bytes: 0,
            read_no_input: false,
            processes_left: 0,
        }
    }

    /// The number printed, if the program finished and printed nothing else.
    pub fn printed(&self) -> Option<i64> {
        let number = self.stdout.trim_start_matches('\u{FEFF}').trim().parse().ok();
        number.filter(|_| self.ending == Ending::Exited)
    }

    pub fn verdict(&self, answer: i64) -> Verdict {
        match (&self.ending, self.printed()) {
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
}

impl Verdict {
    /// Whether the program gave up or answered wrongly, rather than met a limit.
    pub fn is_fault(self) -> bool {
        matches!(self, Verdict::WrongAnswer | Verdict::BadOutput | Verdict::Crash)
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
