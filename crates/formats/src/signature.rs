//! Telling a kind of file from its first bytes, also the kinds that veclife does not read.

use infer::MatcherType;

use crate::Error;
use crate::text::decode;

pub const NPY: &[u8] = b"\x93NUMPY";
pub const ZIP: &[u8] = b"PK\x03\x04";
pub const EMPTY_ZIP: &[u8] = b"PK\x05\x06";
pub const GZIP: &[u8] = b"\x1F\x8B";
pub const PNG: &[u8] = b"\x89PNG";
pub const JPEG: &[u8] = b"\xFF\xD8\xFF";
/// Many programs share it, and `infer` would name the first of them.
const OLD_OFFICE: &[u8] = b"\xD0\xCF\x11\xE0";

const CONVERT: &str = "convert it to PNG or JPEG";
const SAVE_CELLS: &str = "save the cells as CSV in UTF-8, or with np.save";

/// Whether a file starts like a picture that `read` takes.
pub fn is_picture(opening: &[u8]) -> bool {
    opening.starts_with(PNG) || opening.starts_with(JPEG)
}

/// Refuses what is not text, and text that could be mistaken for a field. It says what to do.
pub fn ensure_text(opening: &[u8]) -> Result<(), Error> {
    let text = decode(&opening[..opening.len().min(1024)]);
    if is_netpbm(&text) {
        return Err(not_read("a netpbm picture (PBM, PGM or PPM)", CONVERT));
    } else if text.starts_with("[M2]") || text.starts_with("#MCell") {
        return Err(not_read("a macrocell or MCell pattern", "save it from Golly as RLE"));
    } else if opening.starts_with(OLD_OFFICE) {
        return Err(not_read("an Excel (xls) or other Office file", SAVE_CELLS));
    } else if !text.contains('\0') {
        // Some signatures are two letters, with which a title may start too.
        return Ok(());
    }
    let Some(kind) = infer::get(opening) else {
        let advice = format!("convert a picture to PNG or JPEG, or {SAVE_CELLS}");
        let what = "NUL bytes: an unknown kind of file, or UTF-16 with no byte-order mark";
        return Err(not_read(what, &advice));
    };
    let advice = match kind.matcher_type() {
        MatcherType::Image => CONVERT,
        MatcherType::Archive => &format!("unpack an archive first, or {SAVE_CELLS}"),
        _ => SAVE_CELLS,
    };
    Err(not_read(&format!("a file of the kind {}", kind.extension().to_uppercase()), advice))
}

pub fn not_read(name: &str, advice: &str) -> Error {
    Error::Invalid(format!("found {name}, which veclife does not read; {advice}"))
}

/// It starts like `P1 4 3`, and a title such as `P2 blinker` must not be taken for that.
fn is_netpbm(text: &str) -> bool {
    let uncommented = text.lines().filter_map(|line| line.split('#').next());
    let words: Vec<&str> = uncommented.flat_map(str::split_whitespace).take(3).collect();
    let is_side = |word: &str| word.parse::<u32>().is_ok() && !word.starts_with('0');
    matches!(words[..], ["P1" | "P2" | "P3" | "P4" | "P5" | "P6", w, h] if is_side(w) && is_side(h))
        && text.starts_with('P')
}
