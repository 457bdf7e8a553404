//! Life 1.05 (blocks of `.` and `*`) and Life 1.06 (one `x y` pair a line).

use super::pattern::{Bounds, Run, Visit, walk_row};
use super::text::{Text, next_word, strip_prefix_ignoring_case};
use super::{Input, ReadOptions, rule};
use crate::Error;

pub fn recognises(text: &Text) -> bool {
    version(text).is_some_and(|version| version.starts_with("1.0"))
}

/// What follows `#Life` in the opening comments.
fn version(text: &Text) -> Option<&str> {
    let mut comments = text.filled_lines().take_while(|line| line.starts_with('#'));
    comments.find_map(|line| strip_prefix_ignoring_case(line, "#Life")).map(str::trim_start)
}

pub fn read(text: &Text, options: &ReadOptions) -> Result<Input, Error> {
    let blocks = match version(text) {
        Some("1.05") => true,
        Some("1.06") => false,
        _ => {
            let first = text.filled_lines().next().unwrap_or(text);
            return Err(text.unexpected(first, "`#Life 1.05` or `#Life 1.06`"));
        }
    };
    let mut bounds = Bounds::default();
    walk(text, blocks, options, &mut |run| bounds.include(run))?;
    bounds.place(options, |visit| walk(text, blocks, options, visit))
}

fn walk(text: &Text, blocks: bool, options: &ReadOptions, visit: Visit) -> Result<(), Error> {
    let (mut left, mut row) = (0, 0);
    for line in text.filled_lines() {
        let after = |tag| strip_prefix_ignoring_case(line, tag).map(str::trim_start);
        if let Some(named) = after("#R") {
            rule::ensure_conway(text, named)?;
        } else if let Some(corner) = after("#P").filter(|_| blocks) {
            (left, row) = match corner {
                "" => (0, 0),
                _ => pair(text, corner, options)?,
            };
        } else if let Some(comment) = line.strip_prefix('#') {
            if !comment.starts_with(char::is_alphabetic) && line.contains(['.', '*']) && blocks {
                return Err(text.unexpected(line, "a `#D` comment, or a row of `.` and `*`"));
            }
        } else if blocks {
            walk_row(line, row, left, visit)
                .map_err(|stray| text.unexpected(stray, "`.` or `*`"))?;
            row += 1;
        } else {
            let (column, row) = pair(text, line, options)?;
            let columns = column..column + 1;
            visit(Run { row, columns });
        }
    }
    Ok(())
}

fn pair(text: &Text, mut rest: &str, options: &ReadOptions) -> Result<(i128, i128), Error> {
    let x = text.integer(next_word(&mut rest), "a column number x", options)?;
    let y = text.integer(next_word(&mut rest), "a row number y after x", options)?;
    match next_word(&mut rest) {
        "" => Ok((x.into(), y.into())),
        extra => Err(text.unexpected(extra, "the line to end after `x y`")),
    }
}
