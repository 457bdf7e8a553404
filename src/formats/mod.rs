//! Bytes to [`Field`] and back, one file a format.

mod cells;
mod detect;
pub(crate) mod dither;
mod grid;
mod json;
pub(crate) mod judge;
mod lif;
mod npy;
mod options;
mod pattern;
#[cfg(feature = "pictures")]
pub(crate) mod picture;
mod remedy;
mod rle;
mod rows;
mod rule;
mod text;

use std::io::{BufWriter, Read, Write};
use std::str::FromStr;

use ndarray::Array2;

pub use options::ReadOptions;
pub use remedy::Remedy;

use crate::named::named_enum;
use crate::{Error, Field};
use text::Text;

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
        /// What `np.save` writes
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
    read_any(&mut source, &options)
}

fn read_any(source: &mut dyn Read, options: &ReadOptions) -> Result<Input, Error> {
    // The opening shows the format and any declared size, so a huge file is refused unread.
    const OPENING: usize = 1 << 16;
    let mut bytes = Vec::new();
    source.take(OPENING as u64).read_to_end(&mut bytes)?;
    let more = bytes.len() == OPENING;
    if bytes.is_empty() {
        return Err(text::empty_input());
    }

    let format = match options.format {
        Some(format) => Some(format),
        None => detect::binary_format(&bytes)?,
    };
    if options.fit.is_some() && format != Some(InputFormat::Picture) {
        let fault = "only pictures can be scaled to fit, and this is not one";
        return Err(Error::Invalid(options.advise(fault, Remedy::SizeInsteadOfFit)));
    }
    match format {
        Some(InputFormat::Npy) if more => npy::read(&mut bytes.chain(source), options),
        Some(InputFormat::Npy) => npy::read(&mut bytes.as_slice(), options),
        #[cfg(feature = "pictures")]
        Some(InputFormat::Picture) => {
            if more {
                picture::check_declared_size(&bytes, options)?;
                source.read_to_end(&mut bytes)?;
            }
            picture::read(&bytes, options)
        }
        #[cfg(not(feature = "pictures"))]
        Some(InputFormat::Picture) => Err(without_pictures()),
        _ => {
            if more {
                check_declared_size(&Text::decode(bytes.clone())?, options)?;
                source.read_to_end(&mut bytes)?;
            }
            read_text(&Text::decode(bytes)?, options)
        }
    }
}

/// Refuses a text whose opening is already past the limit. Other faults wait for the whole.
fn check_declared_size(opening: &Text, options: &ReadOptions) -> Result<(), Error> {
    let verdict = match text_format(opening, options) {
        Ok(InputFormat::Judge) => judge::header(opening, options).map(drop),
        Ok(InputFormat::Rle) => rle::check_header(opening, options),
        _ => Ok(()),
    };
    match verdict {
        Err(error @ Error::TooLarge { .. }) => Err(error),
        _ => Ok(()),
    }
}

fn text_format(text: &Text, options: &ReadOptions) -> Result<InputFormat, Error> {
    options.format.map_or_else(|| detect::text_format(text, options), Ok)
}

fn read_text(text: &Text, options: &ReadOptions) -> Result<Input, Error> {
    if text.trim_start().is_empty() {
        return Err(text::empty_input());
    }
    match text_format(text, options)? {
        InputFormat::Judge => judge::read(text, options),
        InputFormat::Json => json::read(text, options),
        InputFormat::Rle => rle::read(text, options),
        InputFormat::Cells => cells::read(text, options),
        InputFormat::Lif => lif::read(text, options),
        _ => grid::read(text, options),
    }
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
        OutputFormat::Judge => judge::write(field, 0, out)?,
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
