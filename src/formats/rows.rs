//! Collecting rows of cells whose number and length are not known in advance.

use ndarray::ArrayView2;

use super::text::Text;
use super::{Input, ReadOptions};
use crate::Error;
use crate::wording::counted;

/// The rows so far, and the one being read.
#[derive(Default)]
pub struct Rows {
    pub cells: Vec<u8>,
    height: usize,
    width: usize,
}

impl Rows {
    /// Ends the row that began at `start`, which must be as long as the first.
    pub fn end_row(&mut self, text: &Text, start: &str, limit: &ReadOptions) -> Result<(), Error> {
        let length = self.cells.len() - self.height * self.width;
        if self.height > 0 && length != self.width {
            let (found, width) = (counted(length, "cell"), self.width);
            let message = format!("found a row of {found}, expected {width} as in the first row");
            return Err(text.error(start, message));
        }
        (self.height, self.width) = limit.within_limit(self.height as u128 + 1, length as u128)?;
        Ok(())
    }

    pub fn finish(self, options: &ReadOptions) -> Result<Input, Error> {
        let rows = ArrayView2::from_shape((self.height, self.width), &self.cells)
            .expect("every row was checked for length");
        let layout = options.layout(self.height as u128, self.width as u128)?;
        let field = layout.paint(|mut cells| {
            cells.assign(&rows);
            Ok(())
        })?;
        Ok(Input::plain(field))
    }
}

/// The cell that a word stands for: 0 or 1 in any decimal notation, or a boolean.
pub fn cell(word: &str) -> Option<u8> {
    match word {
        "0" => return Some(0),
        "1" => return Some(1),
        _ if word.eq_ignore_ascii_case("false") => return Some(0),
        _ if word.eq_ignore_ascii_case("true") => return Some(1),
        _ => {}
    }
    // `01` is two cells run together, not the number 1.
    if matches!(word.as_bytes(), [b'0', b'0'..=b'9', ..]) {
        return None;
    }
    match word.parse::<f64>().ok()? {
        0.0 => Some(0),
        1.0 => Some(1),
        _ => None,
    }
}
