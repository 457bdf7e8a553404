//! Tidying up after Ctrl-C or a kill, which would otherwise skip every destructor.

use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::Duration;

use signal_hook::consts::TERM_SIGNALS;

const PAUSE: Duration = Duration::from_millis(10);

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

/// Makes a temporary folder, which lasts as long as the `Cleanup`.
pub fn temporary_folder() -> Result<(PathBuf, Cleanup), String> {
    let made = Cleanup::guard(|| {
        let folder = tempfile::Builder::new().prefix("veclife-").tempdir()?;
        Ok((folder.path().to_owned(), move || drop(folder)))
    });
    made.map_err(|error| format!("cannot make a temporary folder: {error}"))
}

/// Tidying up goes on even after another thread has panicked.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs every task now, for a program that is about to end. The lock keeps other threads from
/// starting more. This gives up if the lock stays taken, since the caller itself may hold it.
pub fn tidy_up_if_possible() -> Option<impl Sized> {
    let attempt = |_| TASKS.try_lock().map_err(|_| thread::sleep(PAUSE)).ok();
    let mut tasks = (0..20).find_map(attempt)?;
    run_all(&mut tasks);
    Some(tasks)
}

fn run_all(tasks: &mut [Option<Task>]) {
    tasks.iter_mut().rev().filter_map(Option::take).for_each(|task| task());
}

/// Past `ulimit -f`, a write should fail like any other. The signal would end the program at once.
pub fn survive_the_limit_on_file_size() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(libc::SIGXFSZ, Arc::default());
}

fn watch_for_signals() {
    let caught = Arc::new(AtomicUsize::new(0));
    let flag = Arc::clone(&caught);
    let watcher = thread::Builder::new().spawn(move || {
        while caught.load(Ordering::SeqCst) == 0 {
            thread::sleep(PAUSE);
        }
        let signal = caught.load(Ordering::SeqCst) as i32;
        let mut tasks = locked(&TASKS);
        run_all(&mut tasks);
        let _ = signal_hook::low_level::emulate_default_handler(signal);
        std::process::exit(128 + signal);
    });
    let signals = TERM_SIGNALS.iter().copied();
    #[cfg(unix)]
    let signals = signals.chain([signal_hook::consts::SIGHUP]).filter(|&s| !is_ignored(s));
    // Without a watcher, or if this fails, a signal just keeps its usual effect.
    for signal in signals.filter(|_| watcher.is_ok()) {
        let _ = signal_hook::flag::register_usize(signal, Arc::clone(&flag), signal as usize);
    }
}

/// `nohup`, and a script's `&`, start us with some signals ignored. Those must stay ignored.
#[cfg(unix)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
