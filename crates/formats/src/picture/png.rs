//! PNG, in and out.

use std::io::{self, Cursor, Write};

use ndarray::{Array2, ArrayView2};
use png::{BitDepth, ColorType, Decoder, Encoder, EncodingError, Limits, Transformations};

use super::{Decoded, damaged, grey_level};
use crate::Error;
use crate::array::ensure_room;

/// Height and width from the header chunk, which always comes first.
pub(super) fn declared_size(opening: &[u8]) -> Option<[u128; 2]> {
    let sides = opening.strip_prefix(b"\x89PNG\r\n\x1A\n\0\0\0\x0DIHDR")?;
    let side = |at: usize| Some(u32::from_be_bytes(*sides.get(at..)?.first_chunk()?).into());
    Some([side(4)?, side(0)?])
}

pub(super) fn decode(bytes: &[u8]) -> Result<Decoded, Error> {
    // Deflate shrinks data at most 1032 times, and a pixel takes at least a bit.
    const MOST_PIXELS_PER_BYTE: u128 = 1032 * 8;
    let fault = |error| damaged("PNG", error);
    if let Some([height, width]) = declared_size(bytes)
        && height * width > bytes.len() as u128 * MOST_PIXELS_PER_BYTE
    {
        let cause = format!("{} bytes cannot hold {height}x{width} pixels", bytes.len());
        return Err(damaged("PNG", cause));
    }
    let mut decoder = Decoder::new_with_limits(Cursor::new(bytes), Limits { bytes: usize::MAX });
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let mut reader = decoder.read_info().map_err(fault)?;
    let size = reader.output_buffer_size().unwrap_or(usize::MAX);
    ensure_room(size as u128)?;
    let mut samples = vec![0; size];
    let frame = reader.next_frame(&mut samples).map_err(fault)?;
    samples.truncate(frame.buffer_size());
    // EXIF data may come after the pixels.
    reader.finish().map_err(fault)?;

    if frame.bit_depth == BitDepth::Sixteen {
        let to_8_bits = |&pair| ((u32::from(u16::from_be_bytes(pair)) + 128) / 257) as u8;
        samples = samples.as_chunks().0.iter().map(to_8_bits).collect();
    }
    let levels = match frame.color_type.samples() {
        1 => samples,
        channels => samples.chunks_exact(channels).map(grey_level).collect(),
    };
    let shape = (frame.height as usize, frame.width as usize);
    Ok(Decoded {
        grey: Array2::from_shape_vec(shape, levels).map_err(|error| damaged("PNG", error))?,
        exif: reader.info().exif_metadata.as_deref().map(Vec::from),
    })
}

/// One bit per pixel, and `scale` by `scale` pixels per cell. Black is alive.
pub fn write(cells: ArrayView2<u8>, scale: usize, out: &mut dyn Write) -> Result<(), Error> {
    const MOST_SCALED_PIXELS: u128 = 1 << 32;
    let (h, w) = cells.dim();
    let [height, width] = [h, w].map(|side| side as u128 * scale as u128);
    if height.max(width) > i32::MAX as u128 || (scale > 1 && height * width > MOST_SCALED_PIXELS) {
        return Err(Error::Invalid(format!(
            "a {h}x{w} field at scale {scale} is past the limit for a PNG: \
             2^31 pixels a side, and 2^32 in all"
        )));
    }
    // Encoded in memory, since the encoder would hide the kind of an I/O error.
    let file = encode(cells, scale).map_err(io::Error::other)?;
    Ok(out.write_all(&file)?)
}

fn encode(cells: ArrayView2<u8>, scale: usize) -> Result<Vec<u8>, EncodingError> {
    let (h, w) = cells.dim();
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, (w * scale) as u32, (h * scale) as u32);
    encoder.set_color(ColorType::Grayscale);
    encoder.set_depth(BitDepth::One);
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    let mut line = vec![0; (w * scale).div_ceil(8)];
    for row in cells.rows() {
        line.fill(0);
        let pixels = row.iter().flat_map(|&cell| std::iter::repeat_n(1 - cell, scale));
        for (x, white) in pixels.enumerate() {
            line[x / 8] |= white << (7 - x % 8);
        }
        for _ in 0..scale {
            stream.write_all(&line)?;
        }
    }
    stream.finish()?;
    writer.finish()?;
    Ok(file)
}
