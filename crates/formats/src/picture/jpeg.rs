//! JPEG, in only.

use ndarray::Array2;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{Decoded, damaged, grey_level};
use crate::Error;
use crate::array::ensure_room;
use crate::signature::not_read;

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

/// A part of the standard that the decoder lacks, and would report as damage.
fn unread_feature(bytes: &[u8]) -> Option<String> {
    // Walk the segments up to the one that describes the frame.
    let mut rest = bytes.get(2..)?;
    let (marker, frame) = loop {
        rest = match *rest {
            [0xFF, marker @ 0xC0..=0xCF, _, _, ref frame @ ..]
                if ![0xC4, 0xC8, 0xCC].contains(&marker) =>
            {
                break (marker, frame);
            }
            [0xFF, 0x01..=0xFE, high, low, ..] => {
                rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..)?
            }
            _ => rest.get(1..)?,
        };
    };
    let (&[bits, .., channels], per_channel) = frame.split_first_chunk::<6>()?;
    let channels = per_channel.as_chunks::<3>().0.iter().take(channels.into());
    let mut sampling = channels.map(|[_, factors, _]| (factors >> 4, factors & 15));
    match marker {
        0xC9.. => Some("arithmetic coding".into()),
        0xC3.. => Some("lossless or hierarchical coding".into()),
        _ if bits == 12 => Some("12-bit samples".into()),
        _ => sampling
            .find(|&(across, _)| across == 3)
            .map(|(_, down)| format!("3x{down} chroma sampling")),
    }
}

pub(super) fn decode(bytes: &[u8]) -> Result<Decoded, Error> {
    // A block of 8x8 pixels takes at least a bit.
    const MOST_PIXELS_PER_BYTE: usize = 64 * 8;
    if let Some(feature) = unread_feature(bytes) {
        let advice = "save it again as an ordinary JPEG, or as PNG";
        return Err(not_read(&format!("a JPEG with {feature}"), advice));
    }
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
