//! EXIF orientation: cameras store a picture as the sensor saw it, and say how to turn it.

use ndarray::{Array2, Axis};

/// Turns and mirrors the picture as its EXIF data says. Unreadable data leaves it as stored.
pub fn upright(mut grey: Array2<u8>, exif: Option<&[u8]>) -> Array2<u8> {
    let Some(code @ 2..=8) = exif.and_then(orientation) else {
        return grey;
    };
    if code >= 5 {
        grey.swap_axes(0, 1);
    }
    if matches!(code, 3 | 4 | 7 | 8) {
        grey.invert_axis(Axis(0));
    }
    if matches!(code, 2 | 3 | 6 | 7) {
        grey.invert_axis(Axis(1));
    }
    grey.as_standard_layout().into_owned()
}

/// The orientation entry in the first directory of the TIFF structure that EXIF uses.
fn orientation(exif: &[u8]) -> Option<usize> {
    const TAG: usize = 0x0112;
    const LONG: usize = 4;
    let tiff = exif.strip_prefix(b"Exif\0\0").unwrap_or(exif);
    let big_endian = match tiff.get(..2)? {
        b"MM" => true,
        b"II" => false,
        _ => return None,
    };
    let number = |at: usize, size: usize| {
        let bytes = tiff.get(at..at.checked_add(size)?)?.iter();
        let push = |number: usize, &byte: &u8| number << 8 | usize::from(byte);
        Some(match big_endian {
            true => bytes.fold(0, push),
            false => bytes.rev().fold(0, push),
        })
    };
    let directory = number(4, 4)?;
    let mut entries = (0..number(directory, 2)?).map(|index| directory + 2 + 12 * index);
    let entry = entries.find(|&entry| number(entry, 2) == Some(TAG))?;
    let size = if number(entry + 2, 2)? == LONG { 4 } else { 2 };
    number(entry + 8, size)
}
