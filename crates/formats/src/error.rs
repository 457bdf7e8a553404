//! The one error type.

/// Why a field could not be made, read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An array holds something other than 0 and 1.
    #[error("cell [{row}, {column}]: found {value}, expected 0 or 1")]
    #[non_exhaustive]
    NotACell {
        /// The cell's row, counted from 0.
        row: usize,
        /// The cell's column, counted from 0.
        column: usize,
        /// The value, as text, since a file may hold any numeric type.
        value: String,
    },

    /// A text file is wrong at a known place.
    #[error("line {line}, column {column}: {message}")]
    #[non_exhaustive]
    Syntax {
        /// The line, counted from 1.
        line: usize,
        /// The character in that line, counted from 1.
        column: usize,
        /// What was found and what was expected.
        message: String,
    },

    /// The input is wrong as a whole, or a format cannot hold the field.
    #[error("{0}")]
    Invalid(String),

    /// The input asks for more cells than [`ReadOptions::max_cells`](crate::ReadOptions::max_cells).
    #[error("{what} is past the limit of {limit} cells")]
    #[non_exhaustive]
    TooLarge {
        /// The size or number that is too large.
        what: String,
        /// The limit in force.
        limit: u64,
    },

    /// The machine has no room for an array of this many bytes.
    #[error("not enough memory for an array of {0} bytes")]
    OutOfMemory(u128),

    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}
