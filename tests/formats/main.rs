//! Reading and writing: the files people really have, and the ones that are wrong.

#[path = "../common/mod.rs"]
mod common;
mod fields;
mod lists;
mod npy;
mod patterns;
#[cfg(feature = "pictures")]
mod pictures;
mod robustness;
mod tables;

use veclife::{Field, ReadOptions};

fn read_with(bytes: impl AsRef<[u8]>, options: ReadOptions) -> Result<Field, String> {
    let input = veclife::read(bytes.as_ref(), options).map_err(|error| error.to_string())?;
    Ok(input.field)
}

/// With no margin, so that a pattern is just its box.
fn read(bytes: impl AsRef<[u8]>) -> Result<Field, String> {
    read_with(bytes, ReadOptions::default().margin(0))
}

#[track_caller]
fn assert_reads(bytes: impl AsRef<[u8]>, rows: &str) {
    let shown = String::from_utf8_lossy(bytes.as_ref());
    assert_eq!(read(&bytes), Ok(common::picture(rows)), "{shown:?}");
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
    let given = veclife::read(bytes.as_ref(), ReadOptions::default()).unwrap().notes;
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
