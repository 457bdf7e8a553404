//! Life 1.05 (blocks of `.` and `*`) and Life 1.06 (one `x y` pair a line).

use super::pattern::{Bounds, Stretch, Visit, walk_row};
use super::rulestring::Plane;
use super::text::{Span, is_integer, is_letter};
use super::{Input, ReadOptions};
use crate::Error;

pub fn recognises(text: Span) -> bool {
    let mut comments = text.filled_lines().take_while(|line| line.starts_with('#'));
    let is_block = |line: Span| {
        line.strip_prefix("#P").is_some_and(|corner| corner.split_whitespace().all(is_integer))
    };
    // RLE may have such comments too, so the data decides.
    let data = text.filled_lines().find(|line| !line.starts_with('#')).map_or("", Span::as_str);
    let drawn = data.chars().all(|c| matches!(c, '.' | '*' | 'O'));
    let paired = data.split_whitespace().count() == 2 && data.split_whitespace().all(is_integer);
    match version(text) {
        Some(version) if version.starts_with("1.0") => true,
        Some("") if drawn || paired => true,
        _ => drawn && !data.is_empty() && comments.any(is_block),
    }
}

/// The word after `#Life` in the opening comments.
fn version(text: Span<'_>) -> Option<&str> {
    let mut comments = text.filled_lines().take_while(|line| line.starts_with('#'));
    comments.find_map(|line| line.strip_prefix("#Life")).map(|mut rest| rest.next_word().as_str())
}

pub fn read(text: Span, options: &ReadOptions) -> Result<Input, Error> {
    if !matches!(version(text), None | Some("" | "1.05" | "1.06")) {
        let first = text.filled_lines().next().unwrap_or(text);
        return Err(first.unexpected("`#Life 1.05` or `#Life 1.06`"));
    }
    let mut live = Bounds::default();
    let (plane, note) = walk(text, options, &mut |stretch| live.include(stretch))?;
    let walk_again = |visit: Visit| walk(text, options, visit).map(drop);
    let mut input = match plane.size {
        Some(size) => live.place_on_plane(size, [0, 0], options, walk_again)?,
        None => live.place(options, walk_again)?,
    };
    input.notes.extend(plane.note().into_iter().chain(note));
    Ok(input)
}

/// Visits the live cells, and gives the plane and any note.
/// Like Golly, it takes rows and pairs under either version number.
fn walk<'a>(
    text: Span<'a>,
    options: &ReadOptions,
    visit: Visit,
) -> Result<(Plane<'a>, Option<String>), Error> {
    let (mut left, mut row) = (0, 0);
    let (mut plane, mut bare_corner) = (Plane::default(), None);
    let mut blocks = version(text) != Some("1.06");
    for line in text.filled_lines() {
        let after = |tag| line.strip_prefix(tag).map(Span::trim_start);
        let is_corner = |corner: &Span| !corner.starts_with(char::is_alphabetic);
        if let Some(rulestring) = after("#R") {
            plane.set(rulestring, options)?;
        } else if after("#N").is_some() {
            plane.replace(None, line);
        } else if let Some(corner) = after("#P").filter(is_corner) {
            if corner.is_empty() && (left, row) != (0, 0) && bare_corner.is_none() {
                let doubt = "took a bare `#P` for `#P 0 0`; Golly would go on below the last row";
                bare_corner = Some(line.note(doubt));
            }
            (left, row) = if corner.is_empty() { (0, 0) } else { pair(corner, options)? };
            blocks = true;
        } else if let Some(comment) = after("#") {
            if blocks && !comment.contains(is_letter) && comment.contains(['.', '*']) {
                return Err(line.unexpected("a `#D` comment, or a row of `.` and `*`"));
            }
        } else if blocks && !line.starts_with(|c: char| c.is_ascii_digit() || "+-".contains(c)) {
            walk_row(line, row, left, visit).map_err(|stray| stray.unexpected("`.` or `*`"))?;
            row += 1;
        } else {
            let (column, row) = pair(line, options)?;
            visit(Stretch { row, columns: column..column + 1 });
        }
    }
    Ok((plane, bare_corner))
}

fn pair(mut rest: Span, options: &ReadOptions) -> Result<(i128, i128), Error> {
    let x = rest.next_word().integer("a column number x", options)?;
    let y = rest.next_word().integer("a row number y after x", options)?;
    match rest.next_word() {
        extra if extra.is_empty() => Ok((x.into(), y.into())),
        extra => Err(extra.unexpected("the line to end after `x y`")),
    }
}
