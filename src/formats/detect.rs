//! Telling a format from its content.

use super::text::{Text, strip_prefix_ignoring_case};
use super::{InputFormat, ReadOptions, Remedy, json, judge, lif, npy, rle};
use crate::Error;

pub const PNG_MAGIC: &[u8] = b"\x89PNG";
pub const JPEG_MAGIC: &[u8] = b"\xFF\xD8\xFF";

/// Files that people are likely to try, by where and how they start, and what to do instead.
const NOT_READ: &[(usize, &[u8], &str, &str)] = &[
    (
        0,
        b"PK\x03\x04",
        "a zip, npz or xlsx archive",
        "save one array with np.save, or a sheet as CSV",
    ),
    (0, b"\x1F\x8B", "a gzip archive", "unpack it first"),
    (0, b"[M2]", "a macrocell pattern", "save it from Golly as RLE"),
    (0, b"GIF87a", "a GIF picture", CONVERT),
    (0, b"GIF89a", "a GIF picture", CONVERT),
    (0, b"II*\0", "a TIFF picture", CONVERT),
    (0, b"MM\0*", "a TIFF picture", CONVERT),
    (8, b"WEBPVP8", "a WebP picture", CONVERT),
    (4, b"ftyp", "an HEIC or AVIF picture, or a video", CONVERT),
];
const CONVERT: &str = "convert it to PNG or JPEG";

/// The format of a binary file, or `None` for what may be text.
pub fn binary_format(opening: &[u8]) -> Result<Option<InputFormat>, Error> {
    for (offset, magic, name, advice) in NOT_READ {
        if opening.get(*offset..offset + magic.len()) == Some(magic) {
            let message = format!("found {name}, which veclife does not read; {advice}");
            return Err(Error::Invalid(message));
        }
    }
    Ok(if opening.starts_with(npy::MAGIC) {
        Some(InputFormat::Npy)
    } else if opening.starts_with(PNG_MAGIC) || opening.starts_with(JPEG_MAGIC) {
        Some(InputFormat::Picture)
    } else {
        None
    })
}

/// The format that a text is meant to be in, so that its reader can name any fault.
pub fn text_format(text: &Text, options: &ReadOptions) -> Result<InputFormat, Error> {
    let first = text.filled_lines().next().unwrap_or(text);
    if lif::recognises(text) {
        Ok(InputFormat::Lif)
    } else if judge::recognises(text) {
        Ok(InputFormat::Judge)
    } else if json::recognises(text) {
        Ok(InputFormat::Json)
    } else if first.starts_with('!') {
        Ok(InputFormat::Cells)
    } else if rle::has_header(text) {
        Ok(InputFormat::Rle)
    } else {
        headerless_format(text, first, options)
    }
}

fn headerless_format(
    text: &Text,
    first: &str,
    options: &ReadOptions,
) -> Result<InputFormat, Error> {
    let (commented, data) = Census::take(text);
    if data.lines > 1 && data.has("o") && data.only(".o") && commented.lines == 0 {
        let doubt = "rows of `.` and `o` could be the rows of a cells file, or RLE, where line \
                     breaks mean nothing";
        let remedy = Remedy::ChooseFormat(InputFormat::Cells, InputFormat::Rle);
        return Err(text.error(first, options.advise(doubt, remedy)));
    }
    // A stray `o` in a grid must not turn it into a pattern, so RLE needs a second sign.
    let counted = data.has("23456789") || (data.has("b") && data.has("o"));
    let lone_word = data.lines == 1 && !data.has(" \t");
    let second_sign = data.closed || (commented.all_lettered && (counted || lone_word));
    let tagged = (data.has("boAxyz") || (counted && data.has("BO"))) && !data.has("#,;");
    if tagged && (data.has("$") || (second_sign && data.only("0123456789bBoOAxyz. \t"))) {
        return Ok(InputFormat::Rle);
    }
    let pictured = first.trim_start_matches(['.', 'O', '*']).is_empty();
    if pictured && (data.has("O*") || data.closed) && !data.has("#") && commented.lines == 0 {
        return Ok(InputFormat::Cells);
    }
    let boolean = |word| strip_prefix_ignoring_case(first, word).is_some();
    if first.starts_with(|c: char| c.is_ascii_digit() || "#.\"+-,;".contains(c))
        || ["true", "false"].into_iter().any(boolean)
    {
        return Ok(InputFormat::Grid);
    }
    let expected =
        "a field: `H W k`, rows of `#` and `.` or of 0 and 1, nested lists, or a Life pattern";
    Err(text.unexpected(first, &options.advise(expected, Remedy::NameFormat)))
}

/// The lines that start with `#`.
struct Commented {
    lines: usize,
    /// Whether all are like `#C`, and so cannot be rows.
    all_lettered: bool,
}

/// The other lines, up to the first `!`.
struct Census {
    lines: usize,
    seen: [bool; 256],
    closed: bool,
}

impl Census {
    fn take(text: &Text) -> (Commented, Census) {
        let mut commented = Commented { lines: 0, all_lettered: true };
        let mut data = Census { lines: 0, seen: [false; 256], closed: false };
        for line in text.filled_lines() {
            if let Some(comment) = line.strip_prefix('#') {
                commented.lines += 1;
                commented.all_lettered &= comment.starts_with(char::is_alphabetic);
                continue;
            }
            let end = line.find('!');
            let cells = &line[..end.unwrap_or(line.len())];
            data.lines += usize::from(!cells.is_empty());
            for byte in cells.bytes().filter(u8::is_ascii) {
                data.seen[usize::from(byte)] = true;
            }
            if end.is_some() {
                data.closed = true;
                break;
            }
        }
        (commented, data)
    }

    fn has(&self, any_of: &str) -> bool {
        any_of.bytes().any(|byte| self.seen[usize::from(byte)])
    }

    fn only(&self, allowed: &str) -> bool {
        (0..=u8::MAX)
            .all(|byte| !self.seen[usize::from(byte)] || allowed.as_bytes().contains(&byte))
    }
}
