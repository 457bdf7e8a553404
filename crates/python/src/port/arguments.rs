//! Checks Python's values against a port's parameters, and turns them into its inputs.

use numpy::npyffi::{NPY_ARRAY_WRITEABLE, PyArrayObject_fields};
use numpy::{PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyComplex, PyFloat, PyInt, PyTuple};

use super::boundary::{Axes, Dtype, Given, Input, Layout, MOST_AXES, Text, Wanted, WantedArray};
use super::number::Number;
use super::overlap;

/// The Python that handles what is rare, where time does not matter.
const HELPERS: &str = "veclife._port_arguments";

pub struct Parameter {
    pub name: String,
    wanted: Wanted,
    /// Those of a tuple.
    parts: Vec<Parameter>,
}

impl Parameter {
    pub fn read(name: String, description: &mut dyn Iterator<Item = Wanted>) -> Parameter {
        let wanted = description.next().expect("a tuple is followed by its parts");
        let count = if let Wanted::Tuple(count) = wanted { count } else { 0 };
        let parts = (0..count).map(|part| Parameter::read(format!("{name}[{part}]"), description));
        Parameter { parts: parts.collect(), name, wanted }
    }
}

/// Inputs that are all that `boundary::Call` asks for.
pub struct Arguments<'a, 'py> {
    inputs: Vec<Input<'a>>,
    arrays: Vec<Array<'py>>,
}

/// It keeps the memory of one input alive.
struct Array<'py> {
    object: Bound<'py, PyUntypedArray>,
    input: usize,
    is_written: bool,
}

impl<'a, 'py> Arguments<'a, 'py> {
    pub fn check(parameters: &'a [Parameter], values: &Bound<'py, PyTuple>) -> PyResult<Self> {
        if values.len() != parameters.len() {
            return Err(PyTypeError::new_err(format!("expected {} arguments", parameters.len())));
        }
        let mut arguments =
            Arguments { inputs: Vec::with_capacity(parameters.len()), arrays: Vec::new() };
        arguments.add_all(parameters, values)?;
        arguments.refuse_overlaps()?;
        Ok(arguments)
    }

    pub fn inputs(&self) -> &[Input<'a>] {
        &self.inputs
    }

    fn add_all(&mut self, all: &'a [Parameter], values: &Bound<'py, PyTuple>) -> PyResult<()> {
        all.iter().zip(values).try_for_each(|(parameter, value)| self.add(parameter, value))
    }

    fn add(&mut self, parameter: &'a Parameter, value: Bound<'py, PyAny>) -> PyResult<()> {
        let name = &parameter.name;
        let given = match parameter.wanted {
            Wanted::Tuple(count) => {
                return match value.cast::<PyTuple>() {
                    Ok(tuple) if tuple.len() == count => self.add_all(&parameter.parts, tuple),
                    _ => Err(wrong_type(name, &value, &format!("a tuple of length {count}"))),
                };
            }
            Wanted::Number => Given::Number(number(name, &value)?),
            Wanted::Array(wanted) => {
                let object = array(name, value, wanted)?;
                let layout = layout(name, &object, wanted)?;
                let input = self.inputs.len();
                self.arrays.push(Array { object, input, is_written: wanted.is_written });
                Given::Array(layout)
            }
        };
        self.inputs.push(Input { name: Text::new(name), given });
        Ok(())
    }

    fn refuse_overlaps(&self) -> PyResult<()> {
        for (position, one) in self.arrays.iter().enumerate() {
            for other in &self.arrays[position + 1..] {
                if (one.is_written || other.is_written) && self.share_memory(one, other)? {
                    let [one, other] =
                        [one, other].map(|array| self.inputs[array.input].name.as_str());
                    return Err(PyValueError::new_err(format!(
                        "`{one}` and `{other}` share memory, and the function may write to it. \
                         Pass a copy of one of them."
                    )));
                }
            }
        }
        Ok(())
    }

    fn share_memory(&self, one: &Array<'py>, other: &Array<'py>) -> PyResult<bool> {
        match [one, other].map(|array| &self.inputs[array.input].given) {
            [Given::Array(one), Given::Array(other)] if overlap::lie_apart(one, other) => Ok(false),
            _ => overlap::share_a_cell(&one.object, &other.object),
        }
    }
}

fn wrong_type(name: &str, value: &Bound<PyAny>, expected: &str) -> PyErr {
    let helpers = value.py().import(HELPERS);
    match helpers.and_then(|module| module.call_method1("wrong_type", (name, value, expected))) {
        Ok(error) => PyErr::from_value(error),
        Err(error) => error,
    }
}

fn number(name: &str, value: &Bound<PyAny>) -> PyResult<Number> {
    if let Some(number) = python_number(value) {
        return Ok(number);
    }
    // numpy's own numbers have no axes.
    let has_no_axes = value.getattr("ndim").and_then(|axes| axes.eq(0)).unwrap_or(false);
    let item = has_no_axes.then(|| python_number(&value.call_method0("item").ok()?));
    item.flatten().ok_or_else(|| wrong_type(name, value, "a number"))
}

fn python_number(value: &Bound<PyAny>) -> Option<Number> {
    if let Ok(float) = value.cast::<PyFloat>() {
        Some(Number::Real(float.value()))
    } else if value.is_instance_of::<PyInt>() {
        let whole = value.extract::<i64>().map(i128::from).or_else(|_| value.extract());
        whole.map(Number::Whole).or_else(|_| value.extract().map(Number::Real)).ok()
    } else {
        let complex = value.cast::<PyComplex>().ok()?;
        Some(Number::Complex(complex.real(), complex.imag()))
    }
}

/// Such as `float64`.
fn dtype_name(Dtype { kind, width }: Dtype) -> String {
    let kind = match kind {
        b'b' => return "bool".into(),
        b'u' => "uint",
        b'i' => "int",
        b'f' => "float",
        _ => "complex",
    };
    format!("{kind}{}", 8 * width)
}

fn array<'py>(
    name: &str,
    value: Bound<'py, PyAny>,
    wanted: WantedArray,
) -> PyResult<Bound<'py, PyUntypedArray>> {
    if let Ok(array) = value.cast_exact::<PyUntypedArray>() {
        return Ok(array.clone());
    }
    let arguments = (name, &value, dtype_name(wanted.dtype), wanted.is_written);
    Ok(value.py().import(HELPERS)?.call_method1("as_array", arguments)?.cast_into()?)
}

fn layout(name: &str, array: &Bound<PyUntypedArray>, wanted: WantedArray) -> PyResult<Layout> {
    let WantedArray { dtype, axes, is_written } = wanted;
    let found = array.dtype();
    if (found.kind(), found.itemsize()) != (dtype.kind, dtype.width)
        || found.is_native_byteorder() == Some(false)
    {
        return Err(wrong_type(name, array, &format!("an array of {}", dtype_name(dtype))));
    }
    match axes {
        Axes::Exactly(axes) if array.ndim() != axes => {
            return Err(wrong_type(name, array, &format!("an array with ndim = {axes}")));
        }
        _ if array.ndim() > MOST_AXES => {
            return Err(wrong_type(name, array, &format!("at most {MOST_AXES} axes")));
        }
        _ => {}
    }
    // SAFETY: this is a live array, and this thread has the GIL.
    let &PyArrayObject_fields { data: first, flags, .. } =
        unsafe { &(*array.as_array_ptr()).fields };
    let layout = Layout::new(dtype, first.cast(), array.shape(), array.strides().iter().copied());
    let obstacle = if is_written && flags & NPY_ARRAY_WRITEABLE == 0 {
        "is read-only, and the function may write to it"
    } else if is_written && overlap::repeats_cells(&layout) {
        "has cells that share memory, and the function may write to them"
    } else if !is_aligned(&layout) {
        "is not aligned in memory, as may happen to a field of a record"
    } else {
        return Ok(layout);
    };
    Err(PyValueError::new_err(format!("`{name}` {obstacle}. Pass a copy.")))
}

/// ndarray counts its strides in whole elements.
fn is_aligned(layout: &Layout) -> bool {
    let Dtype { kind, width } = layout.dtype;
    let alignment = if kind == b'c' { width / 2 } else { width };
    let mut axes = layout.shape().iter().zip(layout.strides());
    layout.shape().contains(&0)
        || (layout.first.addr().is_multiple_of(alignment)
            && axes.all(|(&side, stride)| side == 1 || stride.unsigned_abs().is_multiple_of(width)))
}
