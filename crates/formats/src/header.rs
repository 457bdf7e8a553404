//! The header `H W k`, which may stand above the judge's rows or above a table.

use veclife_common::wording::counted;

use crate::options::Layout;
use crate::text::Span;
use crate::{Error, ReadOptions};

pub struct Header {
    pub layout: Layout,
    pub generations: usize,
}

impl Header {
    /// Takes three words, which may be empty.
    pub fn parse<'a>(
        mut words: impl Iterator<Item = Span<'a>>,
        options: &ReadOptions,
    ) -> Result<Header, Error> {
        let [height, width, k] = [(); 3].map(|()| words.next().expect("there are three"));
        let side = |word: Span, expected: &str| match word.integer(expected, options)? {
            side @ 1.. => Ok(side as u128),
            _ => Err(word.unexpected(expected)),
        };
        let height = side(height, "the height H of the header `H W k`, at least 1")?;
        let width = side(width, "the width W of the header `H W k`, at least 1")?;
        let expected = format!("the generations k, from 0 to the limit of {}", usize::MAX);
        Ok(Header {
            generations: k.parse().map_err(|_| k.unexpected(&expected))?,
            layout: options.layout(height, width)?,
        })
    }

    /// Checks the row at `index`, which has `length` cells.
    pub fn check_row(&self, row: Span, index: usize, length: usize) -> Result<(), Error> {
        let (height, width) = self.layout.content;
        if index >= height {
            let expected = format!("no more than the header's {}", counted(height, "row"));
            Err(row.unexpected(&expected))
        } else if length != width {
            let found = counted(length, "cell");
            Err(row
                .error(format!("found a row of {found}, expected the header's width of {width}")))
        } else {
            Ok(())
        }
    }

    /// Checks that no rows are missing at the `end` of the input.
    pub fn check_end(&self, end: Span, found: usize) -> Result<(), Error> {
        let (height, _) = self.layout.content;
        if found == height {
            return Ok(());
        }
        let (found, height) = (counted(found, "row"), counted(height, "row"));
        Err(end.error(format!("the input ends after {found}, expected {height}")))
    }
}
