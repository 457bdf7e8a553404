//! Bytes to [`Field`] and back, one file a format.

mod alphabet;
mod cells;
mod collector;
mod detect;
pub(crate) mod dither;
mod grid;
mod json;
pub(crate) mod judge_text;
mod lif;
mod npy;
mod options;
mod pattern;
#[cfg(feature = "pictures")]
pub(crate) mod picture;
mod remedy;
mod rle;
mod rulestring;
mod signature;
mod source;
mod text;

use std::io::{BufWriter, Read, Write};
use std::str::FromStr;

use ndarray::Array2;

pub use options::ReadOptions;
pub use remedy::Remedy;

use crate::named::named_enum;
use crate::{Error, Field};

named_enum! {
    /// A format that [`read`] understands.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum InputFormat as "an input format" {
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
    /// A format that [`write()`] produces.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum OutputFormat as "an output format" {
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
#[non_exhaustive]
pub struct Input {
    /// The field, with any margin.
    pub field: Field,
    /// The `k` of a judge header. Other formats have none.
    pub generations: Option<usize>,
    /// What the reader skipped or assumed, one line for each. Show these to the user.
    pub notes: Vec<String>,
    /// A picture's grey levels before dithering.
    pub(crate) grey: Option<Array2<u8>>,
}

impl Input {
    pub(crate) fn plain(field: Field) -> Input {
        Input { field, generations: None, notes: Vec::new(), grey: None }
    }
}

/// Reads a field, telling the format from the content unless `options` names it.
///
/// ```
/// let input = veclife::read("2 3 7\n##.\n##.\n".as_bytes(), Default::default())?;
/// assert_eq!(input.field.dim(), (2, 3));
/// assert_eq!(input.generations, Some(7));
/// # Ok::<(), veclife::Error>(())
/// ```
///
/// # Errors
/// Anything malformed, ambiguous or past the limit, with its place and cause.
pub fn read(mut source: impl Read, options: ReadOptions) -> Result<Input, Error> {
    source::read(&mut source, &options)
}

/// Reads any text format, adding no margin to a pattern.
impl FromStr for Field {
    type Err = Error;

    fn from_str(text: &str) -> Result<Field, Error> {
        Ok(read(text.as_bytes(), ReadOptions::default().margin(0))?.field)
    }
}

/// Writes a field so that [`read`] gives it back.
///
/// # Errors
/// [`Error::Io`], or [`Error::Invalid`] for a field with no cells in a format other than
/// JSON and npy.
pub fn write(field: &Field, format: OutputFormat, mut out: impl Write) -> Result<(), Error> {
    write_any(field, format, &mut out)
}

fn write_any(field: &Field, format: OutputFormat, out: &mut dyn Write) -> Result<(), Error> {
    if !matches!(format, OutputFormat::Json | OutputFormat::Npy) {
        ensure_not_empty(field)?;
    }
    let out = &mut BufWriter::with_capacity(1 << 16, out);
    match format {
        OutputFormat::Grid => grid::write(field, out)?,
        OutputFormat::Judge => judge_text::write(field, 0, out)?,
        OutputFormat::Json => json::write(field, out)?,
        OutputFormat::Rle => rle::write(field, out)?,
        OutputFormat::Cells => cells::write(field, out)?,
        OutputFormat::Npy => npy::write(field, out)?,
        #[cfg(feature = "pictures")]
        OutputFormat::Png => picture::png::write(field, 1, out)?,
        #[cfg(not(feature = "pictures"))]
        OutputFormat::Png => return Err(without_pictures()),
    }
    Ok(out.flush()?)
}

pub(crate) fn ensure_not_empty(field: &Field) -> Result<(), Error> {
    match field.dim() {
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
