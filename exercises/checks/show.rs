//! Compares an exercise's result with the expected one, and draws both when they differ.
#![allow(dead_code, reason = "each exercise uses only some of this")]

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use approx::abs_diff_eq;
use ndarray::{Array2, s};

/// The array drawn by rows of `.` (0), `#` (1) and digits, with white space between the rows.
pub fn picture(text: &str) -> Array2<u8> {
    let rows: Vec<&[u8]> = text.split_whitespace().map(str::as_bytes).collect();
    Array2::from_shape_fn((rows.len(), rows[0].len()), |(r, c)| match rows[r][c] {
        b'.' => 0,
        b'#' => 1,
        digit => digit - b'0',
    })
}

pub fn pad(field: &Array2<u8>) -> Array2<u8> {
    let mut padded = Array2::zeros((field.nrows() + 2, field.ncols() + 2));
    padded.slice_mut(s![1..-1, 1..-1]).assign(field);
    padded
}

/// The reference neighbour sum: slow and plain, so that it gives no exercise away.
pub fn count_neighbours(padded: &Array2<u8>) -> Array2<u8> {
    ndarray::Zip::from(padded.windows((3, 3))).map_collect(|block| block.sum() - block[[1, 1]])
}

pub trait Value: Copy {
    fn matches(self, other: Self) -> bool;

    /// `counts` says that the array holds numbers, not just cells.
    fn draw(self, counts: bool) -> String;

    fn is_cell(self) -> bool {
        false
    }
}

impl Value for u8 {
    fn matches(self, other: u8) -> bool {
        self == other
    }

    fn draw(self, counts: bool) -> String {
        match self {
            0 => ".".into(),
            1 if !counts => "#".into(),
            _ => self.to_string(),
        }
    }

    fn is_cell(self) -> bool {
        self <= 1
    }
}

impl Value for f64 {
    /// Sums in a different order round differently, so floats are never compared with `==`.
    fn matches(self, other: f64) -> bool {
        abs_diff_eq!(self, other, epsilon = 1e-9)
    }

    fn draw(self, _: bool) -> String {
        format!("{self:6.2}")
    }
}

/// Runs `yours` on `given`. If it panics or differs from `expected`, draws them and fails.
pub fn check<T: Value>(
    given: &Array2<T>,
    expected: &Array2<T>,
    yours: impl FnOnce(&Array2<T>) -> Array2<T>,
) {
    let actual = catch_unwind(AssertUnwindSafe(|| yours(given)));
    let wrong = |cell, value: T| expected.get(cell).is_none_or(|&right| !value.matches(right));
    let mut panels =
        vec![lines("given", given, |_, _| false), lines("expected", expected, |_, _| false)];
    match &actual {
        Ok(actual) if actual.dim() != expected.dim() => {
            let title = format!("yours: shape {:?}, not {:?}", actual.dim(), expected.dim());
            panels.push(lines(&title, actual, |_, _| false));
        }
        Ok(actual) if actual.indexed_iter().any(|(cell, &value)| wrong(cell, value)) => {
            panels.push(lines("yours (* differs)", actual, wrong));
        }
        Ok(_) => return,
        Err(_) => panels.push(vec!["yours panicked: see above".into()]),
    }
    println!("\n{}", side_by_side(&panels));
    // Fails the test without a second message, which would point at this file.
    resume_unwind(Box::new(()));
}

fn lines<T: Value>(
    title: &str,
    array: &Array2<T>,
    marked: impl Fn((usize, usize), T) -> bool,
) -> Vec<String> {
    let counts = !array.iter().all(|value| value.is_cell());
    let row = |r: usize| {
        let draw = |(c, &value): (usize, &T)| {
            value.draw(counts) + if marked((r, c), value) { "*" } else { " " }
        };
        array.row(r).iter().enumerate().map(draw).collect()
    };
    [title.to_string()].into_iter().chain((0..array.nrows()).map(row)).collect()
}

/// Or one under another, if they would not fit in 80 columns.
fn side_by_side(panels: &[Vec<String>]) -> String {
    let widths: Vec<usize> =
        panels.iter().map(|lines| lines.iter().map(String::len).fold(0, usize::max) + 3).collect();
    if widths.iter().sum::<usize>() > 80 {
        return panels.iter().map(|lines| lines.join("\n") + "\n\n").collect();
    }
    let line = |index: usize| {
        let part = |(lines, &width): (&Vec<String>, &usize)| {
            format!("{:width$}", lines.get(index).map_or("", String::as_str))
        };
        panels.iter().zip(&widths).map(part).collect::<String>().trim_end().to_owned() + "\n"
    };
    (0..panels.iter().map(Vec::len).fold(0, usize::max)).map(line).collect()
}
