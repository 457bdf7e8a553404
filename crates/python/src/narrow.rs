//! A quick way to `uint8` for the most common input: nested lists, and numpy's usual types.
//!
//! numpy needs four calls to check and convert an array, which is longer than a small field's
//! generation. So `_arguments.py` tries this first, and handles whatever this declines.

use ndarray::{Array2, ShapeBuilder};
use numpy::prelude::*;
use numpy::{Element, PyArray2};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::Cells;

/// Returns the field as a new `uint8` array. None means another kind of input, or a wrong cell.
#[pyfunction]
pub fn narrow<'py>(field: &Bound<'py, PyAny>) -> Option<Cells<'py>> {
    let cells = match field.cast_exact::<PyList>() {
        Ok(rows) => from_lists(rows),
        Err(_) => from_array(field, 0_i64, 1)
            .or_else(|| from_array(field, 0.0_f64, 1.0))
            .or_else(|| from_array(field, 0_i32, 1))
            .or_else(|| from_array(field, 0.0_f32, 1.0)),
    };
    Some(cells?.into_pyarray(field.py()))
}

fn from_array<T: Element + PartialEq>(field: &Bound<PyAny>, zero: T, one: T) -> Option<Array2<u8>> {
    let array = field.cast_exact::<PyArray2<T>>().ok()?.try_readonly().ok()?;
    let values = array.as_slice().ok()?;
    let mut cells = room_for(values.len())?;
    let mut all_cells = true;
    cells.extend(values.iter().map(|value| {
        all_cells &= (*value == zero) | (*value == one);
        u8::from(*value == one)
    }));
    let shape = array.dims().set_f(!array.is_c_contiguous());
    Array2::from_shape_vec(shape, cells).ok().filter(|_| all_cells)
}

fn from_lists(rows: &Bound<PyList>) -> Option<Array2<u8>> {
    let shape = (rows.len(), rows.get_item(0).ok()?.len().ok()?);
    let mut cells = room_for(shape.0.checked_mul(shape.1)?)?;
    for row in rows {
        for cell in row.cast_exact::<PyList>().ok().filter(|row| row.len() == shape.1)? {
            cells.push(cell.extract::<u8>().ok().filter(|&cell| cell <= 1)?);
        }
    }
    Array2::from_shape_vec(shape, cells).ok()
}

fn room_for(cells: usize) -> Option<Vec<u8>> {
    let mut room = Vec::new();
    room.try_reserve_exact(cells).ok().map(|()| room)
}
