//! Running someone's program within limits, and leaving nothing of it behind.

mod capture;
mod conversation;
mod family;
mod os;
mod running;

use std::io::{self, PipeReader, Write};
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use veclife_common::wording::quoted;

use crate::execution::{Ending, Execution};
use capture::Capture;
pub use conversation::{Conversation, read_message, write_message};
pub use os::keep_exit_statuses;
use running::Running;

const MOST_STDOUT: usize = 1 << 20;
/// Debugging output is welcome on stderr: a hundred printed fields fit.
const MOST_STDERR: usize = 128 << 20;
const STDERR_KEPT: usize = 1 << 16;
const SAMPLE_EVERY: Duration = Duration::from_millis(20);
/// How long to wait for a pipe that something we could not stop may still hold open.
const GRACE: Duration = Duration::from_millis(200);

/// A program that has less than this part of a core is taken to be waiting for something.
const LEAST_SHARE: u32 = 8;

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub clock: Clock,
    pub memory_bytes: u64,
}

/// What the limit on time is a limit on.
#[derive(Clone, Copy, PartialEq)]
pub enum Clock {
    Wall,
    /// The wall clock, but a program may go on while it works and has not had that much CPU time.
    Fair,
    /// It stands still while other programs have the CPU. Waiting may take six times as long.
    Cpu,
}

impl Limits {
    fn is_passed(self, wall: Duration, cpu: Duration) -> bool {
        match self.clock {
            Clock::Wall => wall > self.time,
            Clock::Fair => wall > self.time && (cpu > self.time || cpu < wall / LEAST_SHARE),
            Clock::Cpu => cpu > self.time || wall > 6 * self.time,
        }
    }
}

/// Runs `command` with `input` on its stdin, and stops all of it at the first limit passed.
///
/// Every orphan that this process adopts meanwhile is taken for a part of the program. To execute
/// several at once, use a process for each.
pub fn execute(command: Command, input: &str, limits: Limits) -> Execution {
    let program = quoted(&command.get_program().to_string_lossy());
    try_execute(command, input, limits).unwrap_or_else(|error| Execution {
        ending: Ending::NotStarted(format!("{program}: {error}")),
        ..Execution::default()
    })
}

fn try_execute(mut command: Command, input: &str, limits: Limits) -> io::Result<Execution> {
    let (stdin, mut feed) = io::pipe()?;
    let (stdout, stdout_end) = Capture::start(MOST_STDOUT)?;
    let (stderr, stderr_end) = Capture::start(STDERR_KEPT)?;
    command.stdin(stdin.try_clone()?).stdout(stdout_end).stderr(stderr_end);
    // We read UTF-8, but on Windows Python would write to a pipe in the local code page.
    #[cfg(windows)]
    command.env("PYTHONIOENCODING", "utf-8");
    let mut running = Running::start(command)?;
    let started = running.started;
    let text = input.to_owned();
    in_background(move || feed.write_all(text.as_bytes()))?;

    let flooded = || stdout.total() > MOST_STDOUT || stderr.total() > MOST_STDERR;
    let (mut peak_bytes, mut cpu_time) = (0, Duration::ZERO);
    let ended = loop {
        if let Ok(ended) = running.end.recv_timeout(SAMPLE_EVERY) {
            break Some(ended);
        }
        let (bytes, used) = running.sample();
        (peak_bytes, cpu_time) = (peak_bytes.max(bytes), cpu_time.max(used));
        let is_late = limits.is_passed(started.elapsed(), cpu_time);
        if is_late || peak_bytes > limits.memory_bytes || flooded() {
            break None;
        }
    };
    let (by_itself, stopped_at) = (ended.is_some(), started.elapsed());
    let processes_left = running.stop();
    let (status, time) = match ended.or_else(|| running.end.recv_timeout(GRACE).ok()) {
        Some((reaped, time)) => {
            let (status, true_peak) = reaped?;
            peak_bytes = peak_bytes.max(true_peak);
            (Some(status), time.min(stopped_at))
        }
        None => (None, stopped_at),
    };

    let [stdout_text, stderr_text] = [&stdout, &stderr].map(Capture::finish);
    let ending = match status {
        _ if peak_bytes > limits.memory_bytes => Ending::OutOfMemory,
        _ if flooded() => Ending::Flooded,
        Some(status) if by_itself && !limits.is_passed(time, cpu_time) => exit(status),
        _ => Ending::OutOfTime,
    };
    Ok(Execution {
        ending,
        stdout: stdout_text,
        stderr: stderr_text,
        time,
        peak_bytes,
        read_no_input: unread(stdin) == Some(input.len() as u64),
        processes_left: if by_itself { processes_left } else { 0 },
    })
}

fn exit(status: ExitStatus) -> Ending {
    match status.code() {
        Some(0) => Ending::Exited,
        Some(code) => Ending::Crashed(format!("exit code {code}")),
        None => Ending::Crashed(format!("killed by {status}")),
    }
}

/// How much of the input is still in its pipe. Draining it also frees the thread that feeds it.
fn unread(mut stdin: PipeReader) -> Option<u64> {
    let drained = in_background(move || io::copy(&mut stdin, &mut io::sink())).ok()?;
    drained.recv_timeout(GRACE).ok()?.ok()
}

fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<Receiver<T>> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || sender.send(work()))?;
    Ok(receiver)
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;
    use std::process::Stdio;

    use super::family::Family;
    use super::*;

    #[test]
    fn a_busy_machine_extends_the_fair_limit_but_waiting_does_not() {
        let limits = Limits { time: Duration::from_secs(5), clock: Clock::Fair, memory_bytes: 0 };
        let is_passed =
            |wall, cpu| limits.is_passed(Duration::from_secs(wall), Duration::from_secs(cpu));
        assert!(!is_passed(4, 8) && !is_passed(16, 4));
        assert!(is_passed(6, 6) && is_passed(6, 0));
    }

    /// Only this test starts processes, so every child of the test program is `cat`.
    #[test]
    fn wait4_agrees_with_sampling_and_with_the_standard_wait() {
        let mut family = Family::new();
        let mut cat =
            Command::new("cat").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        // Once it has echoed a byte, it is running.
        cat.stdin.as_mut().unwrap().write_all(b"#").unwrap();
        cat.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        let sampled = family.sample().0;
        drop(cat.stdin.take());
        let (status, peak) = os::wait(cat).unwrap();
        assert!(status.success());
        // The peak may include this program's own pages, from before `cat` replaced it.
        assert!(sampled > 0 && sampled / 2 < peak && peak < 1 << 30, "{sampled} and {peak}");

        let failing = || Command::new("false").spawn().unwrap();
        assert_eq!(os::wait(failing()).unwrap().0, failing().wait().unwrap());
    }
}
