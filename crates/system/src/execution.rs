//! What was seen when someone's program ran once.

use std::time::Duration;

/// How an execution ended.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Ending {
    #[default]
    Exited,
    /// With a description such as "exit code 3".
    Crashed(String),
    OutOfTime,
    OutOfMemory,
    Flooded,
    /// With the system's reason.
    NotStarted(String),
}

/// All that was seen of an execution.
#[derive(Clone, Debug, Default)]
pub struct Execution {
    pub ending: Ending,
    pub stdout: String,
    /// Only its end.
    pub stderr: String,
    pub time: Duration,
    pub peak_bytes: u64,
    pub read_no_input: bool,
    pub processes_left: usize,
}
