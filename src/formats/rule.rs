//! Rule strings: the spellings of Conway's rule, and Golly's suffixes for bounded fields.

use super::ReadOptions;
use super::text::{Text, first_char};
use crate::Error;
use crate::wording::quoted;

/// Checks a rule with an optional suffix, and gives the height and width of a `:P` plane.
pub fn plane(text: &Text, rule: &str, limit: &ReadOptions) -> Result<Option<[i128; 2]>, Error> {
    let Some((name, suffix)) = rule.split_once(':') else {
        return ensure_conway(text, rule).map(|()| None);
    };
    ensure_conway(text, name.trim_end())?;
    let suffix = suffix.trim_start();
    let letter = first_char(suffix);
    let shape = match letter.to_ascii_uppercase().as_str() {
        "P" => return plane_size(text, &suffix[1..], limit).map(Some),
        "T" => "torus",
        "K" => "Klein bottle",
        "C" => "cross-surface",
        "S" => "sphere",
        _ => return Err(text.unexpected(suffix, "a bounded plane such as `:P30,20`")),
    };
    let rule = quoted(rule);
    let message = format!("found {rule}, a {shape}, whose edges join; expected dead edges (`:P`)");
    Err(text.error(suffix, message))
}

fn plane_size(text: &Text, size: &str, limit: &ReadOptions) -> Result<[i128; 2], Error> {
    const EXPECTED: &str = "a side of the bounded plane, at least 1 (0 would be endless)";
    let side = |piece: &str| match text.integer(piece.trim(), EXPECTED, limit)? {
        side @ 1.. => Ok(i128::from(side)),
        _ => Err(text.unexpected(piece.trim(), EXPECTED)),
    };
    let (width, height) = size.split_once(',').unwrap_or((size, size));
    let width = side(width)?;
    Ok([side(height)?, width])
}

pub fn ensure_conway(text: &Text, rule: &str) -> Result<(), Error> {
    match is_conway(rule) {
        true => Ok(()),
        false => Err(text.unexpected(rule, "Conway's rule B3/S23, the only rule veclife runs")),
    }
}

fn is_conway(rule: &str) -> bool {
    let plain = rule.replace(char::is_whitespace, "").to_ascii_lowercase();
    // Without letters, survival comes first.
    matches!(
        plain.replace("32", "23").as_str(),
        "b3/s23" | "b3s23" | "s23/b3" | "s23b3" | "23/3" | "life"
    )
}
