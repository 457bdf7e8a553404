//! veclife's errors as Python's exceptions.

use std::io;
use std::path::Path;

use pyo3::PyErr;
use pyo3::exceptions::{PyMemoryError, PyValueError};
use veclife::Error;

/// An exception to raise. With this type, `?` works on the errors of both libraries.
pub struct Failure(PyErr);

impl Failure {
    pub fn in_file(path: &Path, error: Error) -> Failure {
        let advice = match error {
            Error::TooLarge { .. } => "; max_cells raises the limit",
            _ => "",
        };
        Failure::of_kind(&error, format!("{}: {error}{advice}", path.display()))
    }

    fn of_kind(error: &Error, message: String) -> Failure {
        Failure(match error {
            Error::OutOfMemory(_) => PyMemoryError::new_err(message),
            // PyO3 picks the subclass of OSError, such as FileNotFoundError.
            Error::Io(cause) => io::Error::new(cause.kind(), message).into(),
            _ => PyValueError::new_err(message),
        })
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::of_kind(&error, error.to_string())
    }
}

impl From<PyErr> for Failure {
    fn from(exception: PyErr) -> Failure {
        Failure(exception)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> PyErr {
        failure.0
    }
}
