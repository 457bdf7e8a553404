//! How to cut a field up, so that the work stays in cache and every thread pays its way.

use std::num::NonZero;
use std::ops::Range;
use std::thread;

use crate::methods::simd::{CACHE_LINE, InstructionSet};

/// Columns that a panel borrows from each neighbour, and so the most generations in a pass.
pub const HALO: usize = 16;
/// What a chunk of rows may fill of a first-level cache, old and new together.
const CACHE_BYTES: usize = 30 << 10;
/// Wider panels lose less to their halos, but fewer of their rows fit in the cache.
const WIDEST_PANEL: usize = 1024;
const NARROWEST_PANEL: usize = 256;
/// The stride and the chunk of all but narrow fields. `sweep` is compiled specially for them.
pub const WIDE_STRIDE: usize = WIDEST_PANEL + CACHE_LINE;
pub const WIDE_CHUNK: usize = chunk_for(WIDE_STRIDE);
/// Cell updates that repay a thread for one meeting with the others, and for being started.
const WORK_PER_PASS: usize = 1 << 23;
const WORK_PER_THREAD: usize = 1 << 27;
/// The address space of a thread: its stack, and the heap that glibc sets aside for it.
const BYTES_PER_THREAD: u128 = 66 << 20;
/// Folding and unfolding take about as long as this many generations.
const FOLDING: usize = 24;

#[derive(Clone, Debug)]
pub struct Plan {
    pub set: InstructionSet,
    pub threads: usize,
    /// The field's height.
    pub height: usize,
    /// Rows in one of the eight bands: even, and enough to leave a dead row after the field.
    pub rows: usize,
    /// Generations in a pass: at most `HALO` and `rows`.
    pub depth: usize,
    /// Rows that go through a whole pass together. Even.
    pub chunk: usize,
    /// Bytes from one row of a panel to the next.
    pub stride: usize,
    /// The field's columns in each panel, halos included.
    pub panels: Vec<Range<usize>>,
}

impl Plan {
    /// `most_threads` is 0 for all cores.
    pub fn new(size: (usize, usize), k: usize, most_threads: usize) -> Plan {
        let threads = paying_threads(size, k, most_threads);
        let panels = size
            .1
            .saturating_sub(2 * HALO)
            .div_ceil(WIDEST_PANEL - 2 * HALO)
            .max(1)
            .next_multiple_of(threads);
        Plan::cut(size, InstructionSet::widest_within(size.1), panels, threads)
    }

    /// A word of `set` fits in the width, and so do two cache lines for each of several panels.
    pub fn cut(
        (height, width): (usize, usize),
        set: InstructionSet,
        panels: usize,
        threads: usize,
    ) -> Plan {
        let rows = (height + 1).div_ceil(8).next_multiple_of(2);
        let panels = overlapping_columns(width, panels);
        let padded = panels.iter().map(Range::len).max().unwrap_or(0) + 2;
        let aligned =
            padded.next_multiple_of(if padded > CACHE_LINE { CACHE_LINE } else { set.bytes() });
        let stride = if padded > NARROWEST_PANEL { aligned.max(WIDE_STRIDE) } else { aligned };
        let chunk = chunk_for(stride).max(2);
        Plan { set, threads, height, rows, depth: HALO.min(rows), chunk, stride, panels }
    }

    /// The memory of all the buffers and edges.
    pub fn bytes(&self) -> u128 {
        let buffer = (self.rows + self.depth + 2) as u128 * (self.stride + 2 * HALO) as u128;
        let threads = if self.threads > 1 { self.threads as u128 * BYTES_PER_THREAD } else { 0 };
        (self.panels.len() + self.threads) as u128 * buffer + threads
    }
}

/// The most rows, in pairs, that fit in the cache with one more row on each side.
const fn chunk_for(stride: usize) -> usize {
    (CACHE_BYTES / (4 * stride)).saturating_sub(1) * 2
}

fn paying_threads((height, width): (usize, usize), k: usize, most: usize) -> usize {
    let work = |generations: usize| (height * width).saturating_mul(generations);
    let in_all = work(k.saturating_add(FOLDING)) / WORK_PER_THREAD;
    let paying = in_all.min(work(HALO) / WORK_PER_PASS).min(width / NARROWEST_PANEL);
    // Asking for the number of cores takes as long as a small field does.
    if paying < 2 || most == 1 {
        return 1;
    }
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    paying.min(cores).min(if most == 0 { cores } else { most })
}

/// Panels that overlap by two halos. All but the last are whole cache lines wide.
fn overlapping_columns(width: usize, count: usize) -> Vec<Range<usize>> {
    let lines = (width + 2 * HALO * (count - 1)).div_ceil(CACHE_LINE) as u64;
    let edge = |index: usize| (lines * index as u64 / count as u64) as usize * CACHE_LINE;
    let panel = |index: usize| {
        let overlap = 2 * HALO * index;
        edge(index) - overlap..width.min(edge(index + 1) - overlap)
    };
    (0..count).map(panel).collect()
}
