//! Running out of memory. Rust would abort with a backtrace, and leave partial files behind.
//!
//! The library asks for room before it makes a field or a method's arrays. That misses the many
//! other allocations of a command, which this allocator catches.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use veclife_system::failure::tell;
use veclife_system::interrupt;

use crate::Error;

/// The system's allocator, except that a refusal ends the program like any other error.
///
/// Only the binary installs it. A program that uses the library keeps its own allocator.
pub struct Allocator;

// SAFETY: every call goes to `System` unchanged, and `granted` never unwinds.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are the ones that `System` needs.
        granted(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above, and `memory` came from `System`.
        granted(unsafe { System.realloc(memory, layout, size) }, size)
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: as above, and `memory` came from `System`.
        unsafe { System.dealloc(memory, layout) }
    }
}

fn granted(memory: *mut u8, bytes: usize) -> *mut u8 {
    if memory.is_null() { out_of_memory(bytes) } else { memory }
}

#[cold]
fn out_of_memory(bytes: usize) -> ! {
    static TIDYING: AtomicBool = AtomicBool::new(false);
    let _tasks = if TIDYING.swap(true, Ordering::SeqCst) {
        // Another thread is about to end the program, or the tidying itself found no memory.
        std::thread::sleep(Duration::from_secs(1));
        None
    } else {
        interrupt::tidy_up_if_possible()
    };
    tell(format_args!("error: {}", Error::OutOfMemory(bytes as u128)));
    std::process::exit(1)
}
