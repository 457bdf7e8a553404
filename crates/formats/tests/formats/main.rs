//! Reading and writing: the files people really have, and the ones that are wrong.

mod fields;
mod lists;
mod npy;
mod patterns;
#[cfg(feature = "pictures")]
mod pictures;
mod robustness;
mod tables;

use std::io::Read;

use ndarray::{Array2, s};
use veclife_formats::{Error, Input, ReadOptions};

type Field = Array2<u8>;

/// The cells drawn by rows of `#` and `.`, with white space between the rows.
fn picture(rows: &str) -> Field {
    let rows: Vec<&[u8]> = rows.split_whitespace().map(str::as_bytes).collect();
    Array2::from_shape_fn((rows.len(), rows[0].len()), |(r, c)| u8::from(rows[r][c] == b'#'))
}

fn input_of(mut source: impl Read, options: ReadOptions) -> Result<Input, Error> {
    veclife_formats::read(&mut source, &options)
}

/// The cells inside the border, which must be dead.
fn cells_of(input: &Input) -> Field {
    let cells = input.padded.slice(s![1..-1, 1..-1]);
    assert_eq!(cells.mapv(usize::from).sum(), input.padded.mapv(usize::from).sum());
    cells.to_owned()
}

fn read_with(bytes: impl AsRef<[u8]>, options: ReadOptions) -> Result<Field, String> {
    Ok(cells_of(&input_of(bytes.as_ref(), options).map_err(|error| error.to_string())?))
}

/// With no margin, so that a pattern is just its box.
fn read(bytes: impl AsRef<[u8]>) -> Result<Field, String> {
    read_with(bytes, ReadOptions::default().margin(0))
}

#[track_caller]
fn assert_reads(bytes: impl AsRef<[u8]>, rows: &str) {
    let shown = String::from_utf8_lossy(bytes.as_ref());
    assert_eq!(read(&bytes), Ok(picture(rows)), "{shown:?}");
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, cause: &str) {
    let shown = String::from_utf8_lossy(bytes.as_ref());
    let message = read(&bytes).expect_err(&shown);
    assert!(message.contains(cause), "{shown:?} gave {message:?}, expected {cause:?}");
}

/// The field is right, and there is exactly one note for each of `notes`, in that order.
#[track_caller]
fn assert_noted(bytes: impl AsRef<[u8]>, rows: &str, notes: &[&str]) {
    assert_reads(&bytes, rows);
    let given = input_of(bytes.as_ref(), ReadOptions::default()).unwrap().notes;
    let agree = given.len() == notes.len() && given.iter().zip(notes).all(|(a, b)| a.contains(b));
    assert!(
        agree,
        "{:?} gave {given:?}, expected {notes:?}",
        String::from_utf8_lossy(bytes.as_ref())
    );
}

/// One field in every text format.
const SAMPLE: &str = "##. ..#";
const SAMPLES: [&str; 11] = [
    "2 3 5\n##.\n..#\n",
    "##.\n..#\n",
    "110\n001\n",
    "1,1,0\n0,0,1\n",
    "# saved by numpy\n1.0e+00 1.0e+00 0.0e+00\n0.0e+00 0.0e+00 1.0e+00\n",
    "array([[ True,  True, False],\n       [False, False,  True]], dtype=bool)\n",
    "#N sample\nx = 3, y = 2, rule = B3/S23\n2o$\n2bo!\n",
    "#CXRLE Pos=-1,-1\nx = 3, y = 2, rule = B3/S23:P3,2\n2o$2bo!\n",
    "!Name: sample\nOO\n..O\n",
    "#Life 1.05\n#D sample\n#N\n#P -1 4\n**\n..*\n",
    "#Life 1.06\n7 -2\n8 -2\n9 -1\n",
];
