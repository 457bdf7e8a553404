//! numpy's `.npy` files, read a piece at a time so that only the field stays in memory.

pub mod archive;
mod dtype;

use std::io::{self, ErrorKind, Read, Write};

use ndarray::{ArrayView2, ArrayViewMut2, Axis};
use veclife_common::wording::quoted;

use super::options::Layout;
use super::signature::NPY;
use super::{Input, ReadOptions};
use crate::Error;
use crate::array::as_slice;
use dtype::Dtype;

/// Cells converted at a time, so that the whole file is never in memory.
const PIECE: usize = 1 << 15;

/// What a file's header says.
struct Description {
    dtype: Dtype,
    fortran: bool,
    layout: Layout,
}

fn describe(source: &mut dyn Read, options: &ReadOptions) -> Result<Description, Error> {
    let header = read_header(source)?;
    let dtype = Dtype::parse(entry(&header, "descr")?)?;
    let fortran = match entry(&header, "fortran_order")? {
        order if order.starts_with("True") => true,
        order if order.starts_with("False") => false,
        order => return Err(bad_header(order, "True or False for fortran_order")),
    };
    let [height, width] = shape(entry(&header, "shape")?, options)?;
    Ok(Description { dtype, fortran, layout: options.layout(height, width)? })
}

pub fn read(source: &mut dyn Read, options: &ReadOptions) -> Result<Input, Error> {
    let Description { dtype, fortran, layout } = describe(source, options)?;
    let (height, width) = layout.content;
    let field = layout.paint(|cells| read_cells(source, dtype, fortran, cells))?;
    if io::copy(&mut source.take(1), &mut io::sink())? > 0 {
        return Err(Error::Invalid(format!(
            "found more data after the {height}x{width} array, expected one array in an npy file"
        )));
    }
    Ok(Input::plain(field))
}

fn read_header(source: &mut dyn Read) -> Result<String, Error> {
    const LONGEST: usize = 1 << 20;
    let mut start = [0; 8];
    read_part(source, &mut start, "header")?;
    let length_bytes = match start.strip_prefix(NPY) {
        Some([1, _]) => 2,
        Some([2 | 3, _]) => 4,
        Some(version) => {
            let message = format!("found npy version {}, expected 1, 2 or 3", version[0]);
            return Err(Error::Invalid(message));
        }
        None => {
            let message =
                "not an npy file: expected it to start with \\x93NUMPY, as np.save writes";
            return Err(Error::Invalid(message.into()));
        }
    };
    let mut length = [0; 4];
    read_part(source, &mut length[..length_bytes], "header")?;
    let length = u32::from_le_bytes(length) as usize;
    if length > LONGEST {
        let message = format!("found an npy header of {length} bytes, past the limit of {LONGEST}");
        return Err(Error::Invalid(message));
    }
    let mut header = vec![0; length];
    read_part(source, &mut header, "header")?;
    Ok(String::from_utf8_lossy(&header).replace('"', "'"))
}

fn read_part(source: &mut dyn Read, buffer: &mut [u8], part: &str) -> Result<(), Error> {
    source.read_exact(buffer).map_err(|error| match error.kind() {
        ErrorKind::UnexpectedEof => {
            Error::Invalid(format!("the npy file is truncated: it ends inside its {part}"))
        }
        _ => error.into(),
    })
}

/// The header, a Python dict, from the value of this key on.
fn entry<'a>(header: &'a str, key: &str) -> Result<&'a str, Error> {
    header
        .split_once(&format!("'{key}'"))
        .and_then(|(_, rest)| rest.trim_start().strip_prefix(':'))
        .map(str::trim_start)
        .ok_or_else(|| bad_header(header, &format!("a value for '{key}'")))
}

fn bad_header(found: &str, expected: &str) -> Error {
    let found = quoted(found.trim_end());
    Error::Invalid(format!("npy header: found {found}, expected {expected}"))
}

fn shape(value: &str, limit: &ReadOptions) -> Result<[u128; 2], Error> {
    let malformed = || bad_header(value, "a shape such as (600, 600)");
    let inside = value.strip_prefix('(').and_then(|v| v.split_once(')'));
    let (inside, _) = inside.ok_or_else(malformed)?;
    let mut sides = Vec::new();
    for side in inside.split(',').map(str::trim).filter(|s| !s.is_empty()) {
        // Python 2 wrote `600L`.
        let digits = side.strip_suffix('L').unwrap_or(side);
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(malformed());
        }
        let too_large = |_| limit.too_large(format!("a side of {}", quoted(digits)));
        sides.push(u128::from(digits.parse::<u64>().map_err(too_large)?));
    }
    sides.try_into().map_err(|_| {
        let shape = quoted(&value[..inside.len() + 2]);
        Error::Invalid(format!("found an array of shape {shape}, expected two axes"))
    })
}

fn read_cells(
    source: &mut dyn Read,
    dtype: Dtype,
    fortran: bool,
    cells: ArrayViewMut2<u8>,
) -> Result<(), Error> {
    if cells.is_empty() {
        return Ok(());
    }
    // A Fortran file holds the rows of the transpose. Many of them are turned at once.
    let mut lines = if fortran { cells.reversed_axes() } else { cells };
    let length = lines.ncols();
    let at_once = (PIECE / length).max(if fortran { 64 } else { 1 });
    let mut raw = vec![0; PIECE * dtype.size];
    let mut converted = Vec::new();
    let mut done = 0;
    for mut block in lines.axis_chunks_iter_mut(Axis(0), at_once) {
        converted.clear();
        while converted.len() < block.len() {
            let start = converted.len();
            converted.resize(block.len().min(start + PIECE), 0);
            let piece = &mut converted[start..];
            let raw = &mut raw[..piece.len() * dtype.size];
            read_part(source, raw, "data")?;
            dtype.convert(raw, piece).map_err(|(index, value)| {
                let (line, along) = ((done + index) / length, (done + index) % length);
                let (row, column) = if fortran { (along, line) } else { (line, along) };
                Error::NotACell { row, column, value }
            })?;
            done += piece.len();
        }
        let block_cells = ArrayView2::from_shape(block.dim(), &converted);
        block.assign(&block_cells.expect("the whole block was read"));
    }
    Ok(())
}

pub fn write(cells: ArrayView2<u8>, out: &mut dyn Write) -> io::Result<()> {
    // The data starts at a multiple of 64 bytes, and 128 hold any two sides.
    const HEADER: usize = 128 - 10;
    let (h, w) = cells.dim();
    let dict = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({h}, {w}), }}");
    out.write_all(NPY)?;
    out.write_all(&[1, 0, HEADER as u8, 0])?;
    writeln!(out, "{dict:0$}", HEADER - 1)?;
    for row in cells.rows() {
        out.write_all(as_slice(row))?;
    }
    Ok(())
}
