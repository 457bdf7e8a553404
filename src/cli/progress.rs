//! A progress bar on stderr, for runs that outlast a second.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::methods::KeepGoing;

/// Runs `work`, which reports the generations done and is always told to go on. A report only
/// stores a number: another thread draws,
/// so the methods never wait for the terminal.
pub fn with_bar<T>(generations: usize, work: impl FnOnce(KeepGoing) -> T) -> T {
    if !io::stderr().is_terminal() {
        return work(&mut |_| true);
    }
    let done = &AtomicUsize::new(0);
    let (working, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        // If the system has no thread to give, the work goes on without a bar.
        let _ = thread::Builder::new().spawn_scoped(scope, move || {
            let still_working = |wait| {
                finished.recv_timeout(Duration::from_millis(wait)) == Err(RecvTimeoutError::Timeout)
            };
            if !still_working(1000) {
                return;
            }
            let template = "{wide_bar} generation {pos} of {len}, {eta} left";
            let style = ProgressStyle::with_template(template).expect("the template is valid");
            let position = || done.load(Ordering::Relaxed) as u64;
            let bar = ProgressBar::new(generations as u64).with_style(style);
            bar.set_position(position());
            bar.reset_eta();
            while still_working(100) {
                bar.set_position(position());
            }
            bar.finish_and_clear();
        });
        let _working = working;
        work(&mut |generation| {
            done.store(generation, Ordering::Relaxed);
            true
        })
    })
}
