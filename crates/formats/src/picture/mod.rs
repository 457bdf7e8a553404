//! Pictures: decode, lay over white, turn grey, turn upright, scale, dither.

mod fit;
mod jpeg;
mod orientation;
pub(crate) mod png;

use ndarray::Array2;

use super::dither::from_grey;
use super::{Input, ReadOptions, signature};
use crate::Error;

/// A picture as it is stored.
struct Decoded {
    grey: Array2<u8>,
    exif: Option<Vec<u8>>,
}

/// Refuses a picture whose opening bytes declare a size past the limit.
pub(super) fn check_declared_size(opening: &[u8], options: &ReadOptions) -> Result<(), Error> {
    match png::declared_size(opening).or_else(|| jpeg::declared_size(opening)) {
        Some([height, width]) => options.within_limit(height, width).map(drop),
        None => Ok(()),
    }
}

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Input, Error> {
    check_declared_size(bytes, options)?;
    let Decoded { grey, exif } = if bytes.starts_with(signature::PNG) {
        png::decode(bytes)?
    } else if bytes.starts_with(signature::JPEG) {
        jpeg::decode(bytes)?
    } else {
        signature::ensure_text(bytes)?;
        let message = "not a picture: expected the signature of a PNG or a JPEG";
        return Err(Error::Invalid(message.into()));
    };
    let mut grey = orientation::upright(grey, exif.as_deref());
    if let Some(size) = options.fit {
        grey = fit::scale_down(grey, size)?;
    }
    from_grey(grey, options)
}

/// The grey level of one 8-bit pixel: grey or RGB, with or without alpha.
fn grey_level(pixel: &[u8]) -> u8 {
    let (colour, alpha) = match *pixel {
        [grey] => return grey,
        [grey, alpha] => ([grey; 3], alpha),
        [red, green, blue] => ([red, green, blue], u8::MAX),
        [red, green, blue, alpha, ..] => ([red, green, blue], alpha),
        [] => return u8::MAX,
    };
    let alpha = u32::from(alpha);
    let over_white = |level: u8| (u32::from(level) * alpha + 255 * (255 - alpha) + 127) / 255;
    let [red, green, blue] = colour.map(over_white);
    ((299 * red + 587 * green + 114 * blue) / 1000) as u8
}

fn damaged(format: &str, cause: impl ToString) -> Error {
    let cause = veclife_common::wording::printable(cause.to_string().trim());
    Error::Invalid(format!(
        "the {format} is truncated or damaged, or of a rare kind that must be saved again: {cause}"
    ))
}
