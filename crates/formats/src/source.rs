//! From a stream of bytes to the right reader, without reading more than the limit can need.

use std::io::{self, ErrorKind, Read};

use flate2::read::MultiGzDecoder;

#[cfg(feature = "pictures")]
use super::picture;
use super::text::{self, Span};
use super::{Input, InputFormat, ReadOptions, Remedy};
use super::{cells, detect, grid, json, judge_text, lif, npy, rle, signature};
use crate::Error;

/// The opening shows the format and any declared size, so a huge file is refused unread.
const OPENING: usize = 1 << 16;
/// The most bytes of comments and blank lines in one stretch that are always read.
const ROOM_FOR_COMMENTS: usize = 32 << 20;

/// Reads cells, telling the format from the content unless `options` names it.
pub fn read(source: &mut dyn Read, options: &ReadOptions) -> Result<Input, Error> {
    let opening = opening(source)?;
    if !opening.starts_with(signature::GZIP) {
        return read_unpacked(opening, source, options);
    }
    let unpacked =
        &mut MultiGzDecoder::new(opening.as_slice().chain(unless_ended(&opening, source)));
    let input =
        self::opening(unpacked).and_then(|opening| read_unpacked(opening, unpacked, options));
    input.map_err(|error| match error {
        Error::Io(cause)
            if matches!(cause.kind(), ErrorKind::UnexpectedEof | ErrorKind::InvalidInput) =>
        {
            Error::Invalid(format!("the gzip archive is truncated or damaged: {cause}"))
        }
        error => error,
    })
}

fn opening(source: &mut dyn Read) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    source.take(OPENING as u64).read_to_end(&mut bytes)?;
    if bytes.is_empty() { Err(text::empty_input()) } else { Ok(bytes) }
}

/// A terminal that has signalled the end would wait again if it were asked for more.
fn unless_ended<'a>(opening: &[u8], source: &'a mut dyn Read) -> io::Take<&'a mut dyn Read> {
    source.take(if opening.len() == OPENING { u64::MAX } else { 0 })
}

fn read_unpacked(
    opening: Vec<u8>,
    source: &mut dyn Read,
    options: &ReadOptions,
) -> Result<Input, Error> {
    let zipped = opening.starts_with(signature::ZIP) || opening.starts_with(signature::EMPTY_ZIP);
    let format = match options.format {
        Some(format) => Some(format),
        None if zipped || opening.starts_with(signature::NPY) => Some(InputFormat::Npy),
        None if signature::is_picture(&opening) => Some(InputFormat::Picture),
        None => None,
    };
    let is_text = !matches!(format, Some(InputFormat::Npy | InputFormat::Picture));
    if is_text {
        signature::ensure_text(&opening)?;
    }
    if options.fit.is_some() && format != Some(InputFormat::Picture) {
        let fault = "only pictures can be scaled to fit, and this is not one";
        return Err(Error::Invalid(options.advise(fault, Remedy::SizeInsteadOfFit)));
    }
    let source = &mut unless_ended(&opening, source);
    match format {
        Some(InputFormat::Npy) if zipped => {
            let check = |start: &[u8]| npy::archive::check_declared_size(start, options);
            npy::archive::read(&read_rest(opening, source, options, is_text, &check)?, options)
        }
        Some(InputFormat::Npy) => npy::read(&mut opening.chain(source), options),
        #[cfg(feature = "pictures")]
        Some(InputFormat::Picture) => {
            let check = |start: &[u8]| picture::check_declared_size(start, options);
            picture::read(&read_rest(opening, source, options, is_text, &check)?, options)
        }
        #[cfg(not(feature = "pictures"))]
        Some(InputFormat::Picture) => Err(super::without_pictures()),
        _ => {
            let check =
                |start: &[u8]| read_text(whole_lines(&text::decode(start)), options).map(drop);
            read_text(
                &text::decode(&read_rest(opening, source, options, is_text, &check)?),
                options,
            )
        }
    }
}

/// Reads to the end, unless `check` finds that the bytes so far are already past the limit. It is
/// asked about the opening, and then whenever enough has come to hold too many cells.
fn read_rest(
    mut bytes: Vec<u8>,
    source: &mut dyn Read,
    options: &ReadOptions,
    is_text: bool,
    check: &dyn Fn(&[u8]) -> Result<(), Error>,
) -> Result<Vec<u8>, Error> {
    // `np.savetxt` takes 25 bytes for a cell, and UTF-16 doubles that.
    const MOST_BYTES_PER_CELL: u64 = 128;
    let limit = options.max_cells;
    let longest =
        limit.saturating_mul(MOST_BYTES_PER_CELL).saturating_add(ROOM_FOR_COMMENTS as u64);
    let (mut asked, mut next_check) = (OPENING as u64, OPENING as u64);
    while bytes.len() as u64 == asked {
        if asked == next_check {
            // Any other fault may come from the cut, so it waits for the whole input.
            if let Err(error @ Error::TooLarge { .. }) = check(&bytes) {
                return Err(error);
            }
            next_check = (2 * asked).max(limit.saturating_add(limit / 8)).min(longest);
        }
        if asked >= longest {
            return Err(options.too_large(format!("an input of {asked} bytes or more")));
        }
        // The short test spares most files the long one.
        if is_text && [OPENING, ROOM_FOR_COMMENTS].iter().all(|&n| ends_in_comments(&bytes, n)) {
            let most = ROOM_FOR_COMMENTS >> 20;
            let fault = format!("found comments or blank lines past the limit of {most} MiB");
            return Err(Error::Invalid(fault));
        }
        let next = next_check.min(asked + ROOM_FOR_COMMENTS as u64);
        source.take(next - asked).read_to_end(&mut bytes)?;
        asked = next;
    }
    Ok(bytes)
}

/// Whether the last `length` bytes have whole lines, and only such as hold no cells in any format.
fn ends_in_comments(bytes: &[u8], length: usize) -> bool {
    let Some(start) = bytes.len().checked_sub(length) else { return false };
    let mut lines = bytes[start..].split(|byte| matches!(byte, b'\n' | b'\r'));
    let is_comment = |line: &[u8]| match line.trim_ascii() {
        [b'#', rest @ ..] => rest.iter().any(u8::is_ascii_alphanumeric),
        rest => matches!(rest, [] | [b'!', ..] | [b'/', b'/', ..]),
    };
    lines.next().zip(lines.next_back()).is_some() && lines.all(is_comment)
}

/// Drops a short last line, in which a number may be cut. A long one may be most of the field.
fn whole_lines(start: &str) -> &str {
    let last_break = start.rfind(['\n', '\r']).filter(|end| start.len() - end < 256);
    &start[..last_break.unwrap_or(start.len())]
}

fn read_text(text: &str, options: &ReadOptions) -> Result<Input, Error> {
    let Some((fence, inside)) = inside_fence(text) else {
        return read_span(Span::whole(text), options);
    };
    let mut input = read_span(inside, options)?;
    input.notes.insert(0, fence.note("skipped the ``` lines around the field"));
    Ok(input)
}

/// Text that is copied from Markdown keeps the lines that mark it as code.
fn inside_fence(text: &str) -> Option<(Span<'_>, Span<'_>)> {
    let unclosed = Span::whole(text.trim_end().strip_suffix("```")?);
    let fence = unclosed.filled_lines().next().filter(|line| line.starts_with("```"))?;
    // The rest of the opening line is not a blank row.
    let rest = fence.onwards().lines().nth(1)?.onwards();
    Some((fence, rest))
}

fn read_span(text: Span, options: &ReadOptions) -> Result<Input, Error> {
    if text.trim_start().is_empty() {
        return Err(text::empty_input());
    }
    match options.format.map_or_else(|| detect::text_format(text, options), Ok)? {
        InputFormat::Judge => judge_text::read(text, options),
        InputFormat::Json => json::read(text, options),
        InputFormat::Rle => rle::read(text, options),
        InputFormat::Cells => cells::read(text, options),
        InputFormat::Lif => lif::read(text, options),
        _ => grid::read(text, options),
    }
}
