//! Turns the outputs of a port into Python's values, or into an exception.

use std::ptr::null_mut;

use numpy::npyffi::{NPY_ARRAY_WRITEABLE, NpyTypes, PY_ARRAY_API, get_type_object};
use numpy::{Complex32, Complex64, PyArrayDescr, PyArrayDescrMethods, dtype};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyComplex, PyTuple};

use super::boundary::{Dtype, Failure, Layout, Output, Owner};
use super::number::Number;

/// The `base` of a result. When numpy drops it, the port frees the cells.
#[pyclass(frozen, module = "veclife._native")]
struct RustMemory {
    _owner: Owner,
}

pub fn to_python(py: Python<'_>, outputs: Vec<Output>) -> PyResult<Bound<'_, PyAny>> {
    if let Some(Output::Failure(failure, message, _)) = outputs.last() {
        let message = message.as_str().to_owned();
        return Err(match failure {
            Failure::Misfit => PyTypeError::new_err(message),
            Failure::Err => PyValueError::new_err(message),
            Failure::Panic => PyRuntimeError::new_err(message),
        });
    }
    next_value(py, &mut outputs.into_iter())
}

fn next_value<'py>(
    py: Python<'py>,
    outputs: &mut dyn Iterator<Item = Output>,
) -> PyResult<Bound<'py, PyAny>> {
    match outputs.next() {
        Some(Output::Nothing) => Ok(py.None().into_bound(py)),
        Some(Output::Truth(truth)) => truth.into_bound_py_any(py),
        Some(Output::Number(Number::Whole(number))) => match i64::try_from(number) {
            Ok(small) => small.into_bound_py_any(py),
            Err(_) => number.into_bound_py_any(py),
        },
        Some(Output::Number(Number::Real(number))) => number.into_bound_py_any(py),
        Some(Output::Number(Number::Complex(real, imaginary))) => {
            Ok(PyComplex::from_doubles(py, real, imaginary).into_any())
        }
        Some(Output::Array(layout, owner)) => array(py, &layout, owner),
        Some(Output::Tuple(count)) => {
            let parts: PyResult<Vec<_>> = (0..count).map(|_| next_value(py, outputs)).collect();
            Ok(PyTuple::new(py, parts?)?.into_any())
        }
        Some(Output::Failure(..)) | None => unreachable!("a result is whole, or ends in a failure"),
    }
}

/// No copy: numpy uses the memory that the port has allocated.
fn array<'py>(py: Python<'py>, layout: &Layout, owner: Owner) -> PyResult<Bound<'py, PyAny>> {
    let base = Bound::new(py, RustMemory { _owner: owner })?;
    // SAFETY: the layout is that of the array in `owner`, which lives as long as the new array
    // does. numpy only reads the shape and the strides, and takes over the dtype and the base.
    unsafe {
        let array = PY_ARRAY_API.PyArray_NewFromDescr(
            py,
            get_type_object(py, NpyTypes::PyArray_Type),
            numpy_dtype(py, layout.dtype).into_dtype_ptr(),
            layout.shape().len() as _,
            layout.shape().as_ptr().cast_mut().cast(),
            layout.strides().as_ptr().cast_mut(),
            layout.first.cast(),
            NPY_ARRAY_WRITEABLE,
            null_mut(),
        );
        let array = Bound::from_owned_ptr_or_err(py, array)?;
        match PY_ARRAY_API.PyArray_SetBaseObject(py, array.as_ptr().cast(), base.into_ptr()) {
            0 => Ok(array),
            _ => Err(PyErr::fetch(py)),
        }
    }
}

fn numpy_dtype(py: Python<'_>, Dtype { kind, width }: Dtype) -> Bound<'_, PyArrayDescr> {
    match (kind, width) {
        (b'b', 1) => dtype::<bool>(py),
        (b'u', 1) => dtype::<u8>(py),
        (b'u', 2) => dtype::<u16>(py),
        (b'u', 4) => dtype::<u32>(py),
        (b'u', 8) => dtype::<u64>(py),
        (b'i', 1) => dtype::<i8>(py),
        (b'i', 2) => dtype::<i16>(py),
        (b'i', 4) => dtype::<i32>(py),
        (b'i', 8) => dtype::<i64>(py),
        (b'f', 4) => dtype::<f32>(py),
        (b'f', 8) => dtype::<f64>(py),
        (b'c', 8) => dtype::<Complex32>(py),
        (b'c', 16) => dtype::<Complex64>(py),
        _ => unreachable!("the harness has no other element"),
    }
}
