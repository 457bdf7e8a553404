//! What one call costs: its time, the most memory that it holds at once, and what it allocates.

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed};
use std::time::Instant;

/// What was measured during a call.
#[derive(Clone, Copy)]
pub struct Cost {
    pub(crate) seconds: f64,
    pub(crate) peak_bytes: isize,
    pub(crate) allocations: isize,
    pub(crate) allocated_bytes: isize,
}

impl Cost {
    /// Leaves out as many allocations as the result holds. Dropping it shows those.
    pub(crate) fn without_result<T>(self, result: T) -> Cost {
        let (frees_before, held_before) = (FREES.load(Relaxed), HELD.load(Relaxed));
        drop(black_box(result));
        let (frees, freed) = (FREES.load(Relaxed) - frees_before, held_before - HELD.load(Relaxed));
        Cost {
            allocations: (self.allocations - frees).max(0),
            allocated_bytes: (self.allocated_bytes - freed).max(0),
            ..self
        }
    }
}

static HELD: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);
static ALLOCATIONS: AtomicIsize = AtomicIsize::new(0);
static ALLOCATED_BYTES: AtomicIsize = AtomicIsize::new(0);
static FREES: AtomicIsize = AtomicIsize::new(0);
static HAS_THREADS: AtomicBool = AtomicBool::new(false);

/// For code that uses rayon. The CPU's clock would add up the times of all its threads.
pub fn expect_threads() {
    HAS_THREADS.store(true, Relaxed);
}

/// Runs `work` and measures it.
#[inline(never)]
pub(crate) fn measured<T>(work: impl FnOnce() -> T) -> (T, Cost) {
    let start = start_measuring();
    let result = black_box(work());
    (result, cost_since(start))
}

fn start_measuring() -> f64 {
    for counter in [&HELD, &PEAK, &ALLOCATIONS, &ALLOCATED_BYTES] {
        counter.store(0, Relaxed);
    }
    seconds()
}

fn cost_since(start: f64) -> Cost {
    Cost {
        seconds: seconds() - start,
        peak_bytes: PEAK.load(Relaxed),
        allocations: ALLOCATIONS.load(Relaxed),
        allocated_bytes: ALLOCATED_BYTES.load(Relaxed),
    }
}

fn seconds() -> f64 {
    if HAS_THREADS.load(Relaxed) { wall_seconds() } else { cpu_seconds() }
}

fn wall_seconds() -> f64 {
    static START: OnceLock<Instant> = OnceLock::new();
    START.get_or_init(Instant::now).elapsed().as_secs_f64()
}

/// This clock stands still while other programs have the CPU.
#[cfg(all(target_pointer_width = "64", any(target_os = "linux", target_os = "macos")))]
fn cpu_seconds() -> f64 {
    const PROCESS_CPU_TIME: i32 = if cfg!(target_os = "linux") { 2 } else { 12 };
    // SAFETY: on these systems a `timespec` is two 64-bit integers, which the call only fills in.
    unsafe extern "C" {
        safe fn clock_gettime(clock: i32, time: &mut [i64; 2]) -> i32;
    }
    let mut time = [0; 2];
    assert_eq!(clock_gettime(PROCESS_CPU_TIME, &mut time), 0);
    time[0] as f64 + time[1] as f64 * 1e-9
}

/// The CPU's clock on Windows is too coarse. The lower of several times are close to it.
#[cfg(not(all(target_pointer_width = "64", any(target_os = "linux", target_os = "macos"))))]
fn cpu_seconds() -> f64 {
    wall_seconds()
}

/// The allocator of a check's program. A port that Python calls does without it.
pub struct Counting;

/// Gives the new total. An atomic addition slows down code that allocates often, so only code
/// with threads gets one.
fn add(counter: &AtomicIsize, amount: isize) -> isize {
    if HAS_THREADS.load(Relaxed) {
        return counter.fetch_add(amount, Relaxed) + amount;
    }
    let total = counter.load(Relaxed) + amount;
    counter.store(total, Relaxed);
    total
}

fn hold(bytes: isize) {
    add(&ALLOCATED_BYTES, bytes);
    let held = add(&HELD, bytes);
    if held > PEAK.load(Relaxed) {
        PEAK.store(held, Relaxed);
    }
}

// SAFETY: every call goes to `System` unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        add(&ALLOCATIONS, 1);
        hold(layout.size() as isize);
        // SAFETY: the caller's promises are the ones that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        add(&ALLOCATIONS, 1);
        hold(layout.size() as isize);
        // SAFETY: as above.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        hold(size as isize - layout.size() as isize);
        // SAFETY: as above, and `memory` came from `System`.
        unsafe { System.realloc(memory, layout, size) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        add(&FREES, 1);
        add(&HELD, -(layout.size() as isize));
        // SAFETY: as above, and `memory` came from `System`.
        unsafe { System.dealloc(memory, layout) }
    }
}
