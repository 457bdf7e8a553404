//! Fields from files, and into files. The formats themselves are in crates/formats.

use std::io::{Read, Write};
use std::str::FromStr;

use ndarray::Array2;

use crate::{Error, Field, OutputFormat, ReadOptions};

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
    pub(crate) fn new(found: veclife_formats::Input) -> Input {
        let veclife_formats::Input { padded, generations, notes, grey } = found;
        Input { field: Field::from_padded(padded), generations, notes, grey }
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
    veclife_formats::read(&mut source, &options).map(Input::new)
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
    veclife_formats::write(field.cells(), format, 1, &mut out)
}
