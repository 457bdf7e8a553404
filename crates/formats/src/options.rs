//! What the caller asks of a reader, and where that puts the cells in the field.

use ndarray::{Array2, ArrayViewMut2, s};

use super::{Input, InputFormat, Remedy};
use crate::Error;
use crate::array::dead_padded;

pub const DEFAULT_MAX_CELLS: u64 = 1 << 30;

/// How `read` turns its input into a field.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct ReadOptions {
    pub(super) format: Option<InputFormat>,
    pub(super) fit: Option<(usize, usize)>,
    placement: Option<Placement>,
    pub(super) max_cells: u64,
    pub(super) generations: usize,
    advice: fn(Remedy) -> String,
}

#[derive(Clone, Copy, Debug)]
enum Placement {
    Margin(usize),
    Size(usize, usize),
}

impl Default for ReadOptions {
    fn default() -> Self {
        ReadOptions {
            format: None,
            fit: None,
            placement: None,
            max_cells: DEFAULT_MAX_CELLS,
            generations: 1,
            advice: Remedy::in_plain_words,
        }
    }
}

impl ReadOptions {
    const WIDEST_DEFAULT_MARGIN: usize = 500;

    /// Reads this format, whatever the content looks like.
    pub fn format(self, format: InputFormat) -> Self {
        let format = Some(format);
        Self { format, ..self }
    }

    /// Adds this many dead cells on each side. Replaces an earlier [`size`](Self::size).
    pub fn margin(self, margin: usize) -> Self {
        let placement = Some(Placement::Margin(margin));
        Self { placement, ..self }
    }

    /// Centres the input in a field of this size. Replaces an earlier [`margin`](Self::margin).
    pub fn size(self, height: usize, width: usize) -> Self {
        let placement = Some(Placement::Size(height, width));
        Self { placement, ..self }
    }

    /// Scales a picture down to fit this size before dithering, keeping its proportions.
    pub fn fit(self, height: usize, width: usize) -> Self {
        let fit = Some((height, width));
        Self { fit, ..self }
    }

    /// The most cells a field may have, margin included. The default is 2<sup>30</sup>.
    pub fn max_cells(self, max_cells: u64) -> Self {
        Self { max_cells, ..self }
    }

    /// How many generations will be run; the default is 1. Without a margin or a size, a
    /// pattern gets this many dead cells on each side, up to 500.
    pub fn generations(self, generations: usize) -> Self {
        Self { generations, ..self }
    }

    /// A message, followed by what the caller can do about it.
    pub(super) fn advise(&self, message: &str, remedy: Remedy) -> String {
        format!("{message}; {}", (self.advice)(remedy))
    }

    /// The margin for a pattern on the infinite plane, unless the caller placed it.
    pub(super) fn default_margin(&self) -> Option<usize> {
        let margin = self.generations.min(Self::WIDEST_DEFAULT_MARGIN);
        self.placement.is_none().then_some(margin)
    }

    pub(super) fn too_large(&self, what: String) -> Error {
        let limit = self.max_cells;
        Error::TooLarge { what, limit }
    }

    /// The size as `usize`, if it is within the limit.
    pub(super) fn within_limit(&self, height: u128, width: u128) -> Result<(usize, usize), Error> {
        // A side of 0 counts as 1, since the border along the other side still takes memory.
        let cells = height.max(1).saturating_mul(width.max(1));
        match (usize::try_from(height), usize::try_from(width)) {
            (Ok(h), Ok(w)) if cells <= self.max_cells.into() => Ok((h, w)),
            _ => Err(self.too_large(format!("a field of {height}x{width}"))),
        }
    }

    /// Plans the field around content of this size. Nothing is allocated yet.
    pub(crate) fn layout(&self, height: u128, width: u128) -> Result<Layout, Error> {
        let (h, w) = self.within_limit(height, width)?;
        let (field, corner) = match self.placement.unwrap_or(Placement::Margin(0)) {
            Placement::Margin(margin) => {
                let both = 2 * margin as u128;
                let field = self.within_limit(height + both, width + both).map_err(|_| {
                    self.too_large(format!("a field of {h}x{w} with a margin of {margin}"))
                })?;
                (field, (margin, margin))
            }
            Placement::Size(rows, columns) => {
                let field = self.within_limit(rows as u128, columns as u128)?;
                if h > rows || w > columns {
                    let fault = format!("the input is {h}x{w}, so {rows}x{columns} would cut it");
                    return Err(Error::Invalid(self.advise(&fault, Remedy::LargerSize)));
                }
                (field, (rows / 2 - h / 2, columns / 2 - w / 2))
            }
        };
        let content = (h, w);
        Ok(Layout { field, corner, content })
    }
}

/// Lets a front end put the advice in messages into its own words. As a method, this would be API.
pub fn with_advice(options: ReadOptions, advice: fn(Remedy) -> String) -> ReadOptions {
    ReadOptions { advice, ..options }
}

/// Places cells that come from no file as `options` would place a file's. `paint` writes 0 and 1.
pub fn draw(
    (height, width): (usize, usize),
    options: &ReadOptions,
    paint: impl FnOnce(ArrayViewMut2<u8>),
) -> Result<Input, Error> {
    let padded = options.layout(height as u128, width as u128)?.paint(|cells| {
        paint(cells);
        Ok(())
    })?;
    Ok(Input::plain(padded))
}

/// A field's size and the part of it that the input fills, all as (rows, columns).
pub(crate) struct Layout {
    field: (usize, usize),
    corner: (usize, usize),
    pub content: (usize, usize),
}

impl Layout {
    /// Allocates the padded field and lets `paint` write 0 and 1 into the input's part of it.
    pub fn paint(
        &self,
        paint: impl FnOnce(ArrayViewMut2<u8>) -> Result<(), Error>,
    ) -> Result<Array2<u8>, Error> {
        let mut padded = dead_padded(self.field)?;
        let ((top, left), (h, w)) = (self.corner, self.content);
        paint(padded.slice_mut(s![1 + top..1 + top + h, 1 + left..1 + left + w]))?;
        Ok(padded)
    }
}
