//! Fields from outside: the reader's file, and a link.

use serde_json::json;
use veclife::{Error, Input, InputFormat, ReadOptions};
use veclife_common::wording::printable;
use veclife_formats::{Remedy, with_advice};

use crate::Answer;
use crate::rows::counted_field;

/// The most cells that a link holds, and that the page draws one by one.
pub const MOST_SMALL_CELLS: u64 = 64 * 64;
pub const MOST_FILE_BYTES: u64 = 64 << 20;
/// A photograph before it is scaled down. Phones take up to 50 million.
const MOST_PIXELS: u64 = 64_000_000;
/// The problem's largest field.
const SIDE: usize = 600;
const KINDS_OF_FILE: &str = "a PNG or JPEG picture, a Life pattern or an array";

/// Reads rows of 0 and 1 with `-` between them.
pub fn link(rows: &str) -> Answer {
    let options = ReadOptions::default().format(InputFormat::Grid).max_cells(MOST_SMALL_CELLS);
    Ok(counted_field(&veclife::read(rows.replace('-', "\n").as_bytes(), options)?.field))
}

/// The page does not load a file whose `length` is past the limit, so `bytes` is empty then.
pub fn file(name: &str, length: u64, bytes: &[u8]) -> Answer {
    let name = printable(name);
    let input =
        read_file(length, bytes).map_err(|cause| format!("{name}: {}", in_plain_words(cause)))?;
    Ok(json!({ "name": name, "field": counted_field(&input.field), "notes": input.notes }))
}

fn read_file(length: u64, bytes: &[u8]) -> Result<Input, Error> {
    if length > MOST_FILE_BYTES {
        let limit = MOST_FILE_BYTES >> 20;
        let cause = format!("a file of {length} bytes is past the limit of {limit} MiB");
        return Err(Error::Invalid(cause));
    }
    let read = |options| veclife::read(bytes, options);
    let options = with_advice(ReadOptions::default(), advice).generations(0);
    if veclife_formats::is_picture(bytes) {
        return read(options.max_cells(MOST_PIXELS).fit(SIDE, SIDE)).map_err(|error| match error {
            Error::TooLarge { .. } => Error::Invalid(format!(
                "the picture is past the limit of {} million pixels; save a smaller copy",
                MOST_PIXELS / 1_000_000
            )),
            error => error,
        });
    }
    let bare = read(options.max_cells((SIDE * SIDE) as u64))?;
    let (h, w) = bare.field.dim();
    if h.min(w) == 0 {
        return Err(Error::Invalid(format!("found a field of {h}x{w}, expected at least 1x1")));
    }
    if h.max(w) > SIDE {
        return Err(Error::Invalid(past_the_limit(&format!("a field of {h}x{w}"))));
    }
    // A field keeps its own edges. A pattern has none, which shows in that it is given a margin.
    let is_pattern = read(options.generations(1))?.field.dim() != (h, w);
    if is_pattern { read(options.size(SIDE, SIDE)) } else { Ok(bare) }
}

/// The page has no options, so the remedy is in the file or in the command.
fn advice(remedy: Remedy) -> String {
    match remedy {
        Remedy::ExactMargin(_) => "the command `veclife run` can give it more room",
        Remedy::LargerSize | Remedy::SizeInsteadOfFit => {
            "the command `veclife run` takes larger fields"
        }
        Remedy::NameFormat => KINDS_OF_FILE,
        Remedy::ChooseFormat(..) => "write `O` for a live cell, or add RLE's `x = , y =` line",
    }
    .into()
}

fn past_the_limit(what: &str) -> String {
    let advice = advice(Remedy::LargerSize);
    format!("{what} is past this page's limit of {SIDE}x{SIDE}; {advice}")
}

/// The library's messages are for the command, which has other limits and knows the judge's format.
fn in_plain_words(error: Error) -> String {
    if let Error::TooLarge { what, .. } = &error {
        return past_the_limit(what);
    }
    let message = error.to_string();
    if let Some((found, _)) = message.rsplit_once(", expected ")
        && message.ends_with(KINDS_OF_FILE)
    {
        return format!("{found}, expected {KINDS_OF_FILE}");
    }
    // A decoder's own words, after "damaged", would not help a reader.
    let theirs =
        message.find("truncated or damaged").and_then(|at| Some(at + message[at..].find(": ")?));
    message[..theirs.unwrap_or(message.len())]
        .replace("height H of the header `H W k`", "field's height")
        .replace("width W of the header `H W k`", "field's width")
        .replace("the generations k", "the number of generations")
}
