//! JPEG, in only.

use ndarray::Array2;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{Decoded, damaged, grey_level};
use crate::Error;
use crate::array::ensure_room;

/// A decoder that has read the headers.
fn open(bytes: &[u8]) -> Result<JpegDecoder<ZCursor<&[u8]>>, Error> {
    let options = DecoderOptions::default()
        .set_max_height(usize::MAX)
        .set_max_width(usize::MAX)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    // Stray bytes between headers are common and harmless, so these are read leniently.
    let mut decoder =
        JpegDecoder::new_with_options(ZCursor::new(bytes), options.set_strict_mode(false));
    decoder.decode_headers().map_err(|e| damaged("JPEG", e))?;
    // A lenient decoder would fill the missing part of a truncated picture with grey.
    decoder.set_options(options.set_strict_mode(true));
    Ok(decoder)
}

pub(super) fn declared_size(opening: &[u8]) -> Option<[u128; 2]> {
    let info = open(opening).ok()?.info()?;
    Some([info.height.into(), info.width.into()])
}

pub(super) fn decode(bytes: &[u8]) -> Result<Decoded, Error> {
    // A block of 8x8 pixels takes at least a bit.
    const MOST_PIXELS_PER_BYTE: usize = 64 * 8;
    let mut decoder = open(bytes)?;
    let (width, height) = decoder.output_dimensions().unwrap_or_default();
    if height == 0 || width == 0 || height * width / MOST_PIXELS_PER_BYTE > bytes.len() {
        let cause = format!("{} bytes declare {height}x{width} pixels", bytes.len());
        return Err(damaged("JPEG", cause));
    }
    // Three bytes a pixel for the output, and up to eight for a progressive file's coefficients.
    ensure_room(height as u128 * width as u128 * 11)?;
    let samples = decoder.decode().map_err(|e| damaged("JPEG", e))?;
    let channels = decoder.output_colorspace().map_or(3, |space| space.num_components());
    let levels = samples.chunks_exact(channels).map(grey_level).collect();
    Ok(Decoded {
        grey: Array2::from_shape_vec((height, width), levels).map_err(|e| damaged("JPEG", e))?,
        exif: decoder.exif().cloned(),
    })
}
