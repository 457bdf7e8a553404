//! Tidying up after Ctrl-C or a kill, which would otherwise skip every destructor.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::Duration;

use signal_hook::consts::TERM_SIGNALS;

type Task = Box<dyn FnOnce() + Send>;

/// A slot for each live `Cleanup`. The signal watcher holds the lock until the process ends.
static TASKS: Mutex<Vec<Option<Task>>> = Mutex::new(Vec::new());

/// Runs its task once: when dropped, or when a signal ends the program.
pub struct Cleanup(usize);

impl Cleanup {
    /// Makes something that needs tidying, with no moment at which a signal could strand it.
    pub fn guard<T, F: FnOnce() + Send + 'static>(
        make: impl FnOnce() -> io::Result<(T, F)>,
    ) -> io::Result<(T, Cleanup)> {
        static WATCHER: Once = Once::new();
        WATCHER.call_once(watch_for_signals);
        let mut tasks = locked(&TASKS);
        let (made, task) = make()?;
        tasks.push(Some(Box::new(task)));
        Ok((made, Cleanup(tasks.len() - 1)))
    }

    /// Does something that must not happen once a signal's tidying has begun.
    pub fn unless_done<T>(&self, work: impl FnOnce() -> T) -> T {
        let _tasks = locked(&TASKS);
        work()
    }
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        let mut tasks = locked(&TASKS);
        if let Some(task) = tasks[self.0].take() {
            task();
        }
    }
}

/// Tidying up goes on even after another thread has panicked.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn watch_for_signals() {
    let signals = TERM_SIGNALS.iter().copied();
    #[cfg(unix)]
    let signals = signals.chain(Some(signal_hook::consts::SIGHUP).filter(|_| !under_nohup()));
    let caught = Arc::new(AtomicUsize::new(0));
    for signal in signals {
        // If this fails the signal just keeps its usual effect.
        let _ = signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize);
    }
    thread::spawn(move || {
        while caught.load(Ordering::SeqCst) == 0 {
            thread::sleep(Duration::from_millis(10));
        }
        let signal = caught.load(Ordering::SeqCst) as i32;
        let mut tasks = locked(&TASKS);
        tasks.iter_mut().rev().filter_map(Option::take).for_each(|task| task());
        let _ = signal_hook::low_level::emulate_default_handler(signal);
        std::process::exit(128 + signal);
    });
}

/// A hang-up that is being ignored must stay ignored. Linux says so; elsewhere the sign is that
/// `nohup` takes stderr off the terminal.
#[cfg(unix)]
fn under_nohup() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        Some(ignored) => ignored & 1 == 1,
        None => !io::IsTerminal::is_terminal(&io::stderr()),
    }
}
