//! A program that stays running, and replies to messages. The limits hold while we wait for it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use super::capture::Capture;
use super::running::Running;
use super::{GRACE, Limits, MOST_STDERR, STDERR_KEPT, exit, in_background};
use crate::execution::Ending;

/// Most replies come sooner, and then need no sample at all.
const SAMPLE_EVERY: Duration = Duration::from_millis(50);
const MARK: u8 = 0x1e;

/// A message is a line with the character U+001E and a length, and then that many bytes.
pub fn write_message(out: &mut impl Write, message: &[u8]) -> io::Result<()> {
    writeln!(out, "{}{}", char::from(MARK), message.len())?;
    out.write_all(message)
}

/// The next whole message. What a program prints before its first one is passed over.
pub fn read_message(input: &mut impl BufRead) -> Option<Vec<u8>> {
    input.skip_until(MARK).ok()?;
    let (mut header, mut message) = (String::new(), Vec::new());
    input.take(30).read_line(&mut header).ok()?;
    let length: usize = header.trim_end().parse().ok()?;
    input.take(length as u64).read_to_end(&mut message).ok()?;
    (message.len() == length).then_some(message)
}

pub struct Conversation {
    running: Running,
    requests: Sender<Vec<u8>>,
    replies: Receiver<Vec<u8>>,
    stderr: Capture,
    allowance: Allowance,
}

struct Allowance {
    limits: Limits,
    since: Instant,
    /// The CPU time at the first sample since then.
    cpu_before: Option<Duration>,
    stderr_before: usize,
}

impl Conversation {
    pub fn start(mut command: Command, limits: Limits) -> io::Result<Conversation> {
        let ((stdin, mut feed), (stdout, stdout_end)) = (io::pipe()?, io::pipe()?);
        let (stderr, stderr_end) = Capture::start(STDERR_KEPT)?;
        command.stdin(stdin).stdout(stdout_end).stderr(stderr_end);
        let running = Running::start(command)?;
        let (requests, waiting) = mpsc::channel::<Vec<u8>>();
        in_background(move || {
            waiting.iter().try_for_each(|request| write_message(&mut feed, &request))
        })?;
        let (received, replies) = mpsc::channel();
        in_background(move || {
            let mut stdout = BufReader::new(stdout);
            std::iter::from_fn(|| read_message(&mut stdout))
                .all(|reply| received.send(reply).is_ok())
        })?;
        let allowance =
            Allowance { limits, since: Instant::now(), cpu_before: None, stderr_before: 0 };
        Ok(Conversation { running, requests, replies, stderr, allowance })
    }

    /// From now on the program has these limits, with nothing of them used up.
    pub fn allow(&mut self, limits: Limits) {
        let stderr_before = self.stderr.total();
        self.allowance =
            Allowance { limits, since: Instant::now(), cpu_before: None, stderr_before };
    }

    /// If the program has ended, `receive` says so.
    pub fn send(&self, message: Vec<u8>) {
        let _ = self.requests.send(message);
    }

    /// After an error the program is no longer running.
    pub fn receive(&mut self) -> Result<Vec<u8>, Ending> {
        let ending = loop {
            match self.replies.recv_timeout(SAMPLE_EVERY) {
                Ok(reply) => return Ok(reply),
                Err(RecvTimeoutError::Disconnected) => match self.running.end.recv_timeout(GRACE) {
                    Ok((Ok((status, _)), _)) => break exit(status),
                    _ => break Ending::Exited,
                },
                Err(RecvTimeoutError::Timeout) => {}
            }
            // Something that the program has started may keep its pipe open.
            if let Ok((Ok((status, _)), _)) = self.running.end.try_recv() {
                break exit(status);
            }
            if let Some(ending) = self.limit_passed() {
                break ending;
            }
        };
        self.running.stop();
        Err(ending)
    }

    fn limit_passed(&mut self) -> Option<Ending> {
        let (bytes, cpu) = self.running.sample();
        let Allowance { limits, since, cpu_before, stderr_before } = &mut self.allowance;
        let cpu = cpu.saturating_sub(*cpu_before.get_or_insert(cpu));
        if bytes > limits.memory_bytes {
            Some(Ending::OutOfMemory)
        } else if self.stderr.total() - *stderr_before > MOST_STDERR {
            Some(Ending::Flooded)
        } else {
            limits.is_passed(since.elapsed(), cpu).then_some(Ending::OutOfTime)
        }
    }

    /// The end of what a program that has ended wrote to stderr.
    pub fn last_words(&self) -> String {
        self.stderr.finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_greeting_is_passed_over_and_a_cut_message_is_not_read() {
        let mut stream = b"hello\n".to_vec();
        write_message(&mut stream, b"one\x1e\n").unwrap();
        write_message(&mut stream, b"two").unwrap();
        let mut cut = &stream[..stream.len() - 1];
        assert_eq!(read_message(&mut cut).unwrap(), b"one\x1e\n");
        assert_eq!(read_message(&mut cut), None);
    }
}
