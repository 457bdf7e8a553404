//! An animated GIF, written a frame at a time so that memory does not grow with the run.

use std::borrow::Cow;
use std::io::{self, Write};
use std::iter::repeat_n;

use gif::{Encoder, EncodingError, Frame, Repeat};

use crate::{Error, Field};

/// Unless a scale is given, a small field is enlarged until its longer side nears this.
const VISIBLE_SIDE: usize = 600;
const LARGEST_DEFAULT_SCALE: usize = 60;
/// Dead is white and alive is black, so a cell's value is its colour's index.
const PALETTE: [u8; 6] = [255, 255, 255, 0, 0, 0];

pub struct Animation<W: Write> {
    encoder: Encoder<W>,
    /// Holds what every frame shares, and the pixel buffer that they take turns in.
    frame: Frame<'static>,
    scale: usize,
}

impl<W: Write> Animation<W> {
    pub fn new(
        out: W,
        (h, w): (usize, usize),
        scale: Option<usize>,
        fps: usize,
    ) -> Result<Self, Error> {
        let scale = scale.unwrap_or((VISIBLE_SIDE / h.max(w)).clamp(1, LARGEST_DEFAULT_SCALE));
        let pixels = |side: usize| u16::try_from(side.checked_mul(scale)?).ok();
        let (Some(height), Some(width)) = (pixels(h), pixels(w)) else {
            return Err(Error::Invalid(format!(
                "a {h}x{w} field at scale {scale} is past GIF's limit of {} pixels a side",
                u16::MAX
            )));
        };
        let mut encoder = Encoder::new(out, width, height, &PALETTE).map_err(io_error)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io_error)?;
        let frame = Frame {
            width,
            height,
            delay: delay(fps),
            buffer: Cow::Owned(Vec::with_capacity(usize::from(height) * usize::from(width))),
            ..Frame::default()
        };
        Ok(Animation { encoder, frame, scale })
    }

    pub fn add(&mut self, field: &Field) -> Result<(), Error> {
        let pixels = self.frame.buffer.to_mut();
        pixels.clear();
        for row in field.cells().rows() {
            let start = pixels.len();
            pixels.extend(row.iter().flat_map(|&cell| repeat_n(cell, self.scale)));
            let end = pixels.len();
            for _ in 1..self.scale {
                pixels.extend_from_within(start..end);
            }
        }
        Ok(self.encoder.write_frame(&self.frame).map_err(io_error)?)
    }

    pub fn finish(self) -> Result<(), Error> {
        Ok(self.encoder.into_inner().map(drop).map_err(io_error)?)
    }
}

/// The time for each frame in hundredths of a second, which is as fine as a GIF can count.
pub fn delay(fps: usize) -> u16 {
    ((100 + fps / 2) / fps) as u16
}

fn io_error(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
