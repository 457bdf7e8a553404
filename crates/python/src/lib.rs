//! The Rust half of `import veclife`.
//!
//! The Python half, in `python/veclife`, has the docstrings and turns every kind of array into
//! `uint8`. Each function here then does the same three things: it borrows numpy's memory as an
//! ndarray view, it works without the GIL, and it gives its result to numpy.

mod error;
mod interrupt;
mod memory;
mod narrow;
mod port;
// The walkthrough's own file. Only its `neighbours` is called from here.
#[allow(dead_code)]
#[path = "../../../src/slices.rs"]
mod slices;

use std::ffi::OsString;
use std::fs::File;
use std::path::PathBuf;

use numpy::{IntoPyArray, PyArray2, PyReadonlyArray2, PyReadwriteArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use veclife::{EvolveOptions, Field, Method, ReadOptions};

use error::Failure;

/// A two-dimensional `uint8` array that belongs to Python.
type Cells<'py> = Bound<'py, PyArray2<u8>>;

#[pyfunction]
fn evolve<'py>(
    py: Python<'py>,
    field: PyReadonlyArray2<'py, u8>,
    k: usize,
    method: &str,
    threads: usize,
) -> Result<Cells<'py>, Failure> {
    let method: Method = method.parse()?;
    let options = EvolveOptions::default().method(method).threads(threads);
    // No copy: the view points into numpy's memory, with numpy's strides.
    let view = field.as_array();
    // `detach` releases the GIL. The compiler keeps a `Bound` object out of the closure. It lets a
    // `Py<T>` in, but that cannot be used until the GIL is taken again.
    let result = py.detach(|| {
        // The first copy puts the cells inside their border, and the second takes them out.
        let mut field = Field::new(view)?;
        interrupt::run(interrupt::is_short(view.dim(), k, method), move |keep_going| {
            field.try_evolve(k, options, |_| keep_going())?;
            Ok(field.into_cells())
        })
    })?;
    // No copy: numpy takes over the array's memory.
    Ok(result.into_pyarray(py))
}

#[pyfunction]
fn neighbours<'py>(
    py: Python<'py>,
    padded: PyReadonlyArray2<'py, u8>,
) -> Result<Cells<'py>, Failure> {
    let view = padded.as_array();
    if view.nrows() < 2 || view.ncols() < 2 {
        let message = format!("found shape {:?}, which is too small for a border", view.dim());
        return Err(PyValueError::new_err(message).into());
    }
    let n = py.detach(|| {
        // The slices want an owned array, so they get a copy.
        let padded = memory::copy(view)?;
        if padded.fold(0, |bits, &cell| bits | cell) > 1 {
            // Its error names the cell.
            Field::new(view)?;
        }
        // The sum cannot ask for its own room.
        drop(memory::room(padded.len())?);
        Ok::<_, Failure>(slices::neighbours(&padded))
    })?;
    Ok(n.into_pyarray(py))
}

#[pyfunction]
fn step_in_place(py: Python<'_>, mut board: PyReadwriteArray2<'_, u8>) -> Result<(), Failure> {
    // No copy in either direction: Rust writes into numpy's memory.
    let view = board.as_array_mut();
    Ok(py.detach(|| veclife::step_in_place(view))?)
}

/// Returns the field, and the reader's notes.
#[pyfunction]
fn read<'py>(
    py: Python<'py>,
    path: PathBuf,
    format: Option<&str>,
    margin: Option<usize>,
    fit: Option<(usize, usize)>,
    max_cells: u64,
) -> Result<(Cells<'py>, Vec<String>), Failure> {
    // With no generations to run, a pattern gets no margin unless the caller asks for one.
    let mut options = ReadOptions::default().generations(0).max_cells(max_cells);
    if let Some(format) = format {
        options = options.format(format.parse()?);
    }
    if let Some(margin) = margin {
        options = options.margin(margin);
    }
    if let Some((height, width)) = fit {
        options = options.fit(height, width);
    }
    let (cells, notes) = py.detach(|| {
        interrupt::run(false, move |_| {
            let input = File::open(&path)
                .map_err(veclife::Error::from)
                .and_then(|file| veclife::read(file, options))
                .map_err(|error| Failure::in_file(&path, error))?;
            Ok((input.field.into_cells(), input.notes))
        })
    })?;
    Ok((cells.into_pyarray(py), notes))
}

/// The whole command. It takes over the process's signals and children, so only `__main__` calls it.
#[pyfunction]
fn command(py: Python<'_>, python: PathBuf, arguments: Vec<OsString>) -> u8 {
    py.detach(|| veclife::cli_main_in_python(python, arguments))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let methods = Method::ALL.iter().map(Method::to_string);
    module.add("METHODS", PyTuple::new(module.py(), methods)?)?;
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(narrow::narrow, module)?)?;
    module.add_function(wrap_pyfunction!(command, module)?)?;
    module.add_class::<port::LoadedPort>()?;
    module.add_function(wrap_pyfunction!(port::find_port, module)?)?;
    module.add_function(wrap_pyfunction!(port::build_port, module)?)?;
    module.add_function(wrap_pyfunction!(evolve, module)?)?;
    module.add_function(wrap_pyfunction!(neighbours, module)?)?;
    module.add_function(wrap_pyfunction!(step_in_place, module)?)?;
    module.add_function(wrap_pyfunction!(read, module)?)
}
