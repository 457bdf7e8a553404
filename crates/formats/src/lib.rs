//! Bytes to arrays of cells and back, one file or folder for each format.
//!
//! veclife exports `Error`, `ReadOptions` and the two lists of formats, so all that is public on
//! those four is released.

mod alphabet;
mod array;
mod cells;
mod collector;
mod detect;
pub mod dither;
mod error;
mod grid;
mod header;
mod json;
mod judge_text;
mod lif;
mod npy;
mod options;
mod pattern;
#[cfg(feature = "pictures")]
mod picture;
mod remedy;
mod rle;
mod rulestring;
mod signature;
mod source;
mod text;

use std::io::{BufWriter, Write};

use ndarray::{Array2, ArrayView2};
use veclife_common::named::named_enum;

pub use array::{ensure_cells, ensure_room};
pub use error::Error;
pub use options::{DEFAULT_MAX_CELLS, ReadOptions, draw, with_advice};
pub use remedy::Remedy;
pub use signature::is_picture;
pub use source::read;

named_enum! {
    /// A format that `read` understands.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum InputFormat as "an input format" or Error::Invalid {
        /// `H W k`, then rows of `#` and `.`
        Judge => "judge",
        /// Rows of `#` and `.`, or of 0 and 1, such as CSV
        Grid => "grid",
        /// Nested lists, as JSON, Python or numpy print them
        Json => "json",
        /// What `np.save` writes, or `np.savez` for one array
        Npy => "npy",
        /// PNG or JPEG, dithered; black is alive
        Picture => "picture",
        /// A run-length encoded Life pattern
        Rle => "rle",
        /// A plain-text Life pattern: rows of `O` and `.`
        Cells => "cells",
        /// A Life 1.05 or 1.06 pattern
        Lif => "lif",
    }
}

named_enum! {
    /// A format that `write` produces.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum OutputFormat as "an output format" or Error::Invalid {
        /// Rows of `#` and `.`
        Grid => "grid",
        /// `H W 0`, then those rows
        Judge => "judge",
        /// Nested lists on one line
        Json => "json",
        /// RLE on a bounded plane, which Golly continues identically
        Rle => "rle",
        /// Rows of `O` and `.`
        Cells => "cells",
        /// A `uint8` array for `np.load`
        Npy => "npy",
        /// One pixel a cell; black is alive
        Png => "png",
    }
}

/// What [`read`] found.
#[derive(Debug)]
pub struct Input {
    /// The cells, 0 or 1 in row-major order, with any margin and then a dead border one cell wide.
    pub padded: Array2<u8>,
    /// The `k` of a judge header.
    pub generations: Option<usize>,
    /// What the reader skipped or assumed.
    pub notes: Vec<String>,
    /// A picture's grey levels before dithering.
    pub grey: Option<Array2<u8>>,
}

impl Input {
    fn plain(padded: Array2<u8>) -> Input {
        Input { padded, generations: None, notes: Vec::new(), grey: None }
    }
}

/// Writes cells, whose rows must be contiguous. A PNG gets `scale` by `scale` pixels per cell.
#[cfg_attr(not(feature = "pictures"), allow(unused_variables))]
pub fn write(
    cells: ArrayView2<u8>,
    format: OutputFormat,
    scale: usize,
    out: &mut dyn Write,
) -> Result<(), Error> {
    if !matches!(format, OutputFormat::Json | OutputFormat::Npy) {
        ensure_not_empty(cells)?;
    }
    let out = &mut BufWriter::with_capacity(1 << 16, out);
    match format {
        OutputFormat::Grid => grid::write(cells, out)?,
        OutputFormat::Judge => judge_text::write(cells, out)?,
        OutputFormat::Json => json::write(cells, out)?,
        OutputFormat::Rle => rle::write(cells, out)?,
        OutputFormat::Cells => cells::write(cells, out)?,
        OutputFormat::Npy => npy::write(cells, out)?,
        #[cfg(feature = "pictures")]
        OutputFormat::Png => picture::png::write(cells, scale, out)?,
        #[cfg(not(feature = "pictures"))]
        OutputFormat::Png => return Err(without_pictures()),
    }
    Ok(out.flush()?)
}

pub fn ensure_not_empty(cells: ArrayView2<u8>) -> Result<(), Error> {
    match cells.dim() {
        (h @ 0, w) | (h, w @ 0) => Err(Error::Invalid(format!(
            "the field is empty ({h}x{w}), which only json and npy can hold"
        ))),
        _ => Ok(()),
    }
}

#[cfg(not(feature = "pictures"))]
fn without_pictures() -> Error {
    Error::Invalid("pictures need veclife's `pictures` feature".into())
}
