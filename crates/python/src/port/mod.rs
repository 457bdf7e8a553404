//! `veclife.rust`: loads the library of a user's port, and calls it.
//!
//! The other side of each call is crates/course/harness/port.rs.

mod arguments;
// Each side uses only a part of these two files.
#[allow(dead_code)]
#[path = "../../../course/harness/boundary.rs"]
mod boundary;
#[allow(dead_code)]
#[path = "../../../course/harness/number.rs"]
mod number;
mod overlap;
mod results;

use std::path::PathBuf;

use libloading::Library;
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use veclife_course::runner::rust::port::Port;

use arguments::{Arguments, Parameter};
use boundary::{Call, Describe, Sink, Wanted};

/// Returns the path that its library has or will have, and the patterns of its parameters.
#[pyfunction]
pub fn find_port(path: PathBuf, function: &str) -> PyResult<(PathBuf, Vec<String>)> {
    let port = Port::read(&path, function).map_err(PyValueError::new_err)?;
    Ok((port.library(), port.parameters()))
}

/// It takes over the process's signals and children, so only `_build_port` calls it.
#[pyfunction]
pub fn build_port(py: Python<'_>, path: PathBuf, function: &str) -> PyResult<()> {
    py.detach(|| veclife_course::build_port(&path, function)).map_err(PyRuntimeError::new_err)
}

/// A function in a library that `build_port` has made.
#[pyclass(frozen, module = "veclife._native")]
pub struct LoadedPort {
    call: Call,
    parameters: Vec<Parameter>,
}

#[pymethods]
impl LoadedPort {
    /// `names` are used if there is one for each parameter.
    #[new]
    fn new(library: PathBuf, mut names: Vec<String>) -> PyResult<LoadedPort> {
        let (describe, call) = load(&library).map_err(|error| {
            let cause = std::error::Error::source(&error).unwrap_or(&error);
            PyOSError::new_err(format!("cannot load {}: {cause}", library.display()))
        })?;
        let mut wanted = Vec::new();
        describe(Sink::new(&mut |part| wanted.push(part)));
        let mut wanted = wanted.into_iter();
        let Some(Wanted::Tuple(count)) = wanted.next() else { unreachable!("they are a tuple") };
        if names.len() != count {
            names = (1..=count).map(|position| format!("argument_{position}")).collect();
        }
        let parameters = names.into_iter().map(|name| Parameter::read(name, &mut wanted)).collect();
        Ok(LoadedPort { call, parameters })
    }

    #[getter]
    fn names(&self) -> Vec<&str> {
        self.parameters.iter().map(|parameter| parameter.name.as_str()).collect()
    }

    fn call<'py>(&self, values: &Bound<'py, PyTuple>) -> PyResult<Bound<'py, PyAny>> {
        let py = values.py();
        let arguments = Arguments::check(&self.parameters, values)?;
        let mut outputs = Vec::new();
        let mut receive = |output| outputs.push(output);
        let work = Detached((arguments.inputs(), Sink::new(&mut receive)));
        py.detach(|| {
            let (inputs, sink) = work.into_inner();
            // SAFETY: `Arguments` has checked all that `Call` asks for, and keeps the arrays alive.
            unsafe { (self.call)(inputs.as_ptr(), inputs.len(), sink) }
        });
        results::to_python(py, outputs)
    }
}

fn load(path: &std::path::Path) -> Result<(Describe, Call), libloading::Error> {
    // SAFETY: the name of the library depends on the text of boundary.rs, so its two functions
    // have these types. It is never unloaded, since its results and its threads may live on.
    unsafe {
        let library = Box::leak(Box::new(Library::new(path)?));
        Ok((*library.get(b"veclife_describe")?, *library.get(b"veclife_call")?))
    }
}

/// Lets pointers into `detach`.
struct Detached<T>(T);

// SAFETY: `detach` stays on this thread. It asks for `Send` only to keep Python's objects out,
// and the one value of this type holds none.
unsafe impl<T> Send for Detached<T> {}

impl<T> Detached<T> {
    fn into_inner(self) -> T {
        self.0
    }
}
