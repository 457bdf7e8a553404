//! What one call costs: its time on the CPU's clock, and the most memory that it holds at once.

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};

/// The seconds and the peak bytes of a call.
pub type Cost = (f64, isize);

static HELD: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

/// Runs `work` and measures it.
#[inline(never)]
pub fn measured<T>(work: impl FnOnce() -> T) -> (T, Cost) {
    HELD.store(0, Relaxed);
    PEAK.store(0, Relaxed);
    let start = cpu_seconds();
    let result = black_box(work());
    (result, (cpu_seconds() - start, PEAK.load(Relaxed)))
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

/// The CPU's clock on Windows is too coarse. The least of several times is close to it.
#[cfg(not(all(target_pointer_width = "64", any(target_os = "linux", target_os = "macos"))))]
fn cpu_seconds() -> f64 {
    static START: std::sync::OnceLock<std::time::Instant> = std::sync::OnceLock::new();
    START.get_or_init(std::time::Instant::now).elapsed().as_secs_f64()
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// An atomic addition would slow down code that allocates often. Several threads may miscount.
fn hold(bytes: isize) {
    let held = HELD.load(Relaxed) + bytes;
    HELD.store(held, Relaxed);
    PEAK.store(held.max(PEAK.load(Relaxed)), Relaxed);
}

// SAFETY: every call goes to `System` unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        hold(layout.size() as isize);
        // SAFETY: the caller's promises are the ones that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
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
        hold(-(layout.size() as isize));
        // SAFETY: as above, and `memory` came from `System`.
        unsafe { System.dealloc(memory, layout) }
    }
}
