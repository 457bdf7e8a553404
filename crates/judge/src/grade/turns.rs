//! Workers share the machine, but a time-out counts only if sharing cannot have caused it.

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::Duration;

use veclife_mistakes::Case;
use veclife_system::execution::{Ending, Execution};

/// A program that needs this many times its limit would time out on an idle machine too.
const HOPELESS: u32 = 3;
/// To find that out, it gets one part in so many of the generations.
const PART: u32 = 10;

/// A worker's right to use the machine. It is made of file locks, which end with their process.
pub struct Turn {
    /// Held by whoever waits to be alone, so that the others cannot keep the machine for ever.
    gate: File,
    machine: File,
}

impl Turn {
    pub fn take(folder: &Path) -> io::Result<Turn> {
        let open =
            |name| File::options().create(true).truncate(false).write(true).open(folder.join(name));
        let turn = Turn { gate: open("gate")?, machine: open("machine")? };
        turn.lock(File::lock_shared)?;
        Ok(turn)
    }

    fn lock(&self, how: fn(&File) -> io::Result<()>) -> io::Result<()> {
        self.gate.lock()?;
        let locked = how(&self.machine);
        release(&self.gate);
        locked
    }

    fn relock(&self, how: fn(&File) -> io::Result<()>) {
        release(&self.machine);
        // `take` has shown that locks work here.
        let _ = self.lock(how);
    }

    /// Waits if another worker wants the machine to itself.
    fn give_way(&self) {
        self.relock(File::lock_shared);
    }

    pub fn alone<T>(&self, work: impl FnOnce() -> T) -> T {
        self.relock(File::lock);
        let result = work();
        self.give_way();
        result
    }

    /// Wraps a way to execute a program, so that it tries again alone after a doubtful time-out.
    pub fn fair(
        &self,
        execute: impl Fn(&Case, Duration) -> Execution,
    ) -> impl FnMut(&Case, Duration) -> Execution {
        // From this much work on, the program is known to be too slow.
        let mut too_much = usize::MAX;
        move |case, limit| {
            self.give_way();
            let shared = execute(case, limit);
            if shared.ending != Ending::OutOfTime || case.work() >= too_much {
                return shared;
            }
            if is_hopeless(&execute, case, limit) {
                too_much = case.work();
                return shared;
            }
            let alone = self.alone(|| execute(case, limit));
            if alone.ending == Ending::OutOfTime {
                too_much = case.work() + 1;
            }
            alone
        }
    }
}

/// On Windows `unlock` unlocks twice, and expects "not locked" the second time. Wine says "lock
/// violation" instead, so there it gives an error although the lock has gone.
fn release(file: &File) {
    let _ = file.unlock();
}

/// A loop over cells in Python is far too slow, and a class may have many. Trying each of them
/// again alone would take minutes.
fn is_hopeless(
    execute: impl Fn(&Case, Duration) -> Execution,
    case: &Case,
    limit: Duration,
) -> bool {
    if !case.is_heavy() || case.k < PART as usize {
        return false;
    }
    let first = execute(&case.with_k(1), limit);
    let part = case.with_k(1 + case.k / PART as usize);
    first.ending == Ending::Exited
        && execute(&part, first.time + limit * HOPELESS / PART).ending == Ending::OutOfTime
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether a program passes that needs this long for each generation alone, and `slowdown`
    /// times as long beside another worker. Also whether it was ever given the machine.
    fn outcome(milliseconds: u64, slowdown: u64) -> (bool, bool) {
        let folder = tempfile::tempdir().unwrap();
        let turn = Turn::take(folder.path()).unwrap();
        let was_alone = std::cell::Cell::new(false);
        let execute = |case: &Case, limit| {
            let is_alone =
                File::open(folder.path().join("machine")).unwrap().try_lock_shared().is_err();
            was_alone.set(was_alone.get() || is_alone);
            let each = milliseconds * if is_alone { 1 } else { slowdown };
            let time = Duration::from_millis(100 + each * case.k as u64);
            let ending = if time <= limit { Ending::Exited } else { Ending::OutOfTime };
            Execution { ending, time, ..Execution::default() }
        };
        let case = Case::from_fn((100, 100), 100, |_, _| false);
        let ending = turn.fair(execute)(&case, Duration::from_secs(5)).ending;
        (ending == Ending::Exited, was_alone.get())
    }

    #[test]
    fn only_a_doubtful_time_out_is_tried_again_alone() {
        assert_eq!(outcome(10, 2), (true, false));
        assert_eq!(outcome(48, 3), (true, true));
        assert_eq!(outcome(60, 2), (false, true));
        assert_eq!(outcome(400, 2), (false, false));
    }
}
