//! Lets Ctrl-C stop a long call.
//!
//! Python acts on Ctrl-C only when its main thread checks for signals. One generation of a huge
//! field can take seconds, so a second thread does the work while the calling thread checks.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use veclife::Method;

use crate::error::Failure;

const TIME_BETWEEN_CHECKS: Duration = Duration::from_millis(50);

/// Says whether the caller still wants the result.
pub type KeepGoing<'a> = &'a (dyn Fn() -> bool + Sync);

/// Whether a run ends within about a tenth of a second, so that it needs no second thread.
pub fn is_short((height, width): (usize, usize), k: usize, method: Method) -> bool {
    // Each row and each generation also has a fixed cost, which is most of a tiny field's time.
    let updates = (height + 8).saturating_mul(width + 32).saturating_mul(k);
    match method {
        Method::Loops | Method::InPlace => updates < 10_000_000,
        _ => updates < 100_000_000,
    }
}

/// Returns the result of `work`, or the exception that a signal raises first. After an exception
/// `work` is told to stop, and ends in the background. Call this without the GIL.
pub fn run<T: Send + 'static>(
    is_short: bool,
    work: impl FnOnce(KeepGoing) -> Result<T, Failure> + Send + 'static,
) -> Result<T, Failure> {
    if is_short {
        return work(&|| true);
    }
    let wanted = Arc::new(AtomicBool::new(true));
    let still_wanted = Arc::clone(&wanted);
    let (sender, receiver) = mpsc::channel();
    let worker = thread::Builder::new()
        .spawn(move || drop(sender.send(work(&|| still_wanted.load(Ordering::Relaxed)))))
        .map_err(|error| PyMemoryError::new_err(format!("cannot start a thread: {error}")))?;
    loop {
        match receiver.recv_timeout(TIME_BETWEEN_CHECKS) {
            Ok(result) => return result,
            Err(RecvTimeoutError::Timeout) => {
                if let Some(Err(exception)) = Python::try_attach(|py| py.check_signals()) {
                    wanted.store(false, Ordering::Relaxed);
                    return Err(exception.into());
                }
            }
            Err(RecvTimeoutError::Disconnected) => {
                panic::resume_unwind(worker.join().expect_err("it ended without a result"))
            }
        }
    }
}
