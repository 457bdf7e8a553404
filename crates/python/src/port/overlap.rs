//! Whether two cells lie at one address. Rust may not write to such a cell.

use std::ops::Range;

use numpy::PyUntypedArray;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use super::boundary::Layout;

/// The quick test. Arrays that fail it may still share nothing, as the odd and even columns do.
pub fn lie_apart(one: &Layout, other: &Layout) -> bool {
    let (one, other) = (addresses(one), addresses(other));
    one.end <= other.start || other.end <= one.start
}

/// The exact test.
pub fn share_a_cell(one: &Bound<PyUntypedArray>, other: &Bound<PyUntypedArray>) -> PyResult<bool> {
    static SHARES_MEMORY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    SHARES_MEMORY.import(one.py(), "numpy", "shares_memory")?.call1((one, other))?.is_truthy()
}

/// Whether an axis steps by less than the axes inside it cover, as in a sliding window.
pub fn repeats_cells(layout: &Layout) -> bool {
    let strides = layout.strides().iter().map(|stride| stride.unsigned_abs());
    let mut axes = Vec::from_iter(strides.zip(layout.shape()).filter(|&(_, &side)| side > 1));
    axes.sort_unstable();
    let mut covered = layout.dtype.width;
    for (stride, side) in axes {
        if stride < covered {
            return !layout.shape().contains(&0);
        }
        covered += stride * (side - 1);
    }
    false
}

/// From the lowest byte to the highest.
fn addresses(layout: &Layout) -> Range<usize> {
    let first = layout.first.addr();
    let mut range = first..first + layout.dtype.width;
    for (&side, &stride) in layout.shape().iter().zip(layout.strides()) {
        let reach = stride * (side.max(1) - 1) as isize;
        range.start = range.start.saturating_add_signed(reach.min(0));
        range.end = range.end.saturating_add_signed(reach.max(0));
    }
    range
}
