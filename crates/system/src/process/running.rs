//! A program that has been started. All of it is stopped when this is dropped, or by a signal.

use std::io;
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::family::Family;
use super::in_background;
use super::os::{self, Reaped, Watchdog};
use crate::interrupt::{Cleanup, locked};

pub struct Running {
    pub started: Instant,
    /// Gives the program's status, and how long it ran.
    pub end: Receiver<(Reaped, Duration)>,
    family: Arc<Mutex<Family>>,
    others_stopped: Arc<AtomicUsize>,
    cleanup: Option<Cleanup>,
}

impl Running {
    /// It takes the command, whose copies of the pipes' ends would keep those open.
    pub fn start(mut command: Command) -> io::Result<Running> {
        os::isolate(&mut command);
        let mut watchdog = Watchdog::start();
        let family = Arc::new(Mutex::new(Family::new()));
        let others_stopped = Arc::new(AtomicUsize::new(0));
        let started = Instant::now();
        let (end, cleanup) = Cleanup::guard(|| {
            let child = command.spawn()?;
            let leader = child.id();
            watchdog.watch(&child);
            locked(&family).begin(leader, watchdog.id());
            let (family, stopped) = (Arc::clone(&family), Arc::clone(&others_stopped));
            let stop =
                move || stopped.store(locked(&family).stop(leader, watchdog), Ordering::SeqCst);
            // Waiting starts at once, so that a stop never finds the program unreaped.
            Ok((in_background(move || (os::wait(child), started.elapsed())), stop))
        })?;
        Ok(Running { started, end: end?, family, others_stopped, cleanup: Some(cleanup) })
    }

    /// The resident bytes and the CPU time of the program and all that it has started.
    pub fn sample(&self) -> (u64, Duration) {
        locked(&self.family).sample()
    }

    /// Says how many processes were running beside the first one.
    pub fn stop(&mut self) -> usize {
        self.cleanup = None;
        self.others_stopped.load(Ordering::SeqCst)
    }
}
