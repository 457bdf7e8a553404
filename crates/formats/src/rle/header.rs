//! What the header and the comments of an RLE file say, and where Golly then puts the pattern.

use veclife_common::wording::quoted;

use crate::rulestring::{Plane, is_conway};
use crate::text::{Span, may_be_blank};
use crate::{Error, ReadOptions};

/// Pairs are (rows, columns).
#[derive(Default)]
pub struct Header<'a> {
    pub size: [i128; 2],
    pub plane: Plane<'a>,
    pub notes: Vec<String>,
    /// The header line, and the plane that was in force there.
    line: Option<(Span<'a>, Option<[i128; 2]>)>,
    position: Option<[i128; 2]>,
    ignored_position: Option<Span<'a>>,
    ignored_rule: Option<Span<'a>>,
}

/// A data line may start with `x` too, but has no `=`.
pub fn is_header(line: Span) -> bool {
    line.strip_prefix("x").is_some_and(|rest| rest.trim_start().starts_with('='))
}

impl<'a> Header<'a> {
    /// Reads the header line and every comment before the end. Gives the text of the data too.
    pub fn read(text: Span<'a>, limit: &ReadOptions) -> Result<(Self, Span<'a>), Error> {
        let mut header = Header::default();
        let (mut data, mut opening) = (None, true);
        for line in text.filled_lines() {
            opening &= line.starts_with("#CXRLE");
            if line.starts_with('#') {
                header.read_comment(line, opening, limit)?;
            } else if !is_header(line) {
                data = data.or(Some(line.onwards()));
                if line.contains('!') {
                    break;
                }
            } else if data.is_none() {
                header.read_settings(line, limit)?;
                data = Some(line.after());
            } else {
                let earlier = text.filled_lines().find(|line| !line.starts_with('#'));
                let expected = "only `#` comments above the one header; start a title with `#N`";
                return Err(earlier.unwrap_or(line).unexpected(expected));
            }
        }
        let ignored = "took `#R` for a comment, as Golly does; a rule needs a small `#r`";
        header.notes.extend(header.ignored_rule.map(|line| line.note(ignored)));
        let no_data = || text.after().unexpected("a header `x = W, y = H` or RLE data");
        Ok((header, data.ok_or_else(no_data)?))
    }

    /// Where Golly puts the first cell on the bounded plane, counted from the plane's centre.
    /// `extent` is the size that the live cells need.
    pub fn origin(&mut self, extent: [i128; 2]) -> Result<[i128; 2], Error> {
        let ignored =
            "ignored this position, as Golly does unless the file opens with `#CXRLE Pos=`";
        self.notes.extend(self.ignored_position.map(|line| line.note(ignored)));
        let [height, width] = self.size;
        match (self.position, self.line) {
            (Some(position), _) => Ok(position),
            (None, _) if extent[0] > height || extent[1] > width => Err(Error::Invalid(format!(
                "the header says x = {width}, y = {height}, too small to place the pattern on \
                 its bounded plane by; the cells need x = {}, y = {}",
                extent[1], extent[0]
            ))),
            (None, Some((line, Some(plane)))) if height > plane[0] || width > plane[1] => {
                self.notes.push(line.note(
                    "the header is larger than the bounded plane, so the pattern starts at the \
                     top left corner, as in Golly",
                ));
                Ok(plane.map(|side| -(side / 2)))
            }
            (None, Some((line, None))) => {
                self.notes.push(line.note(
                    "the bounded plane is named after the header, so the pattern starts at the \
                     centre, as in Golly",
                ));
                Ok([0, 0])
            }
            (None, _) => Ok(self.size.map(|side| -(side / 2))),
        }
    }

    fn read_comment(
        &mut self,
        line: Span<'a>,
        opening: bool,
        limit: &ReadOptions,
    ) -> Result<(), Error> {
        if let Some(rest) = line.strip_prefix("#r") {
            // `#R` normally holds two coordinates, and `#ref` is a word.
            let named = rest.trim_start();
            let after_letter =
                named.trim_start_matches(may_be_blank).trim_start_matches(['b', 'B', 's', 'S']);
            let has_digits = after_letter.starts_with(|c: char| c.is_ascii_digit() || c == '/');
            let is_pair =
                named.split_whitespace().filter(|word| word.parse::<i64>().is_ok()).count() == 2;
            if line.starts_with("#r") && (named.len() < rest.len() || has_digits) && !is_pair {
                self.plane.set(named, limit)?;
            } else if has_digits && named.contains(['/', 'S', 's']) && !is_conway(&named) {
                self.ignored_rule = self.ignored_rule.or(Some(line));
            }
        } else if line.strip_prefix("#CXRLE").is_some()
            && let Some(start) = line.to_ascii_lowercase().find("pos")
        {
            const EXPECTED: &str = "a position such as `Pos=-3,-2`";
            let setting = line.skip(start);
            if !(opening && setting.starts_with("Pos") && line[..start].ends_with(' ')) {
                self.ignored_position = Some(line);
                return Ok(());
            }
            let value = value_of(setting, "pos")?;
            let (x, mut rest) = value.split_once(',').ok_or_else(|| value.unexpected(EXPECTED))?;
            let x = x.trim().integer(EXPECTED, limit)?;
            self.position = Some([rest.next_word().integer(EXPECTED, limit)?.into(), x.into()]);
        }
        Ok(())
    }

    fn read_settings(&mut self, line: Span<'a>, limit: &ReadOptions) -> Result<(), Error> {
        let is_gap = |c: char| c == ',' || c.is_whitespace();
        let mut rest = line;
        for (name, axis, expected) in [("x", 1, "the width x"), ("y", 0, "the height y")] {
            let (number, tail) = value_of(rest, name)?.split_while(|c| !is_gap(c));
            self.size[axis] = match number.integer(expected, limit)? {
                side @ 0.. => side.into(),
                _ => return Err(number.unexpected(expected)),
            };
            rest = tail.split_while(is_gap).1;
        }
        let mut unknown = None;
        while !rest.is_empty() {
            let (setting, tail) = next_setting(rest)?;
            if setting.strip_prefix("rule").is_some() {
                self.plane.set(value_of(setting, "rule")?, limit)?;
            } else {
                unknown = unknown.or(Some(setting));
            }
            rest = tail;
        }
        let skipped = |setting: Span| format!("skipped settings such as {}", quoted(&setting));
        self.notes.extend(unknown.map(|setting| line.note(&skipped(setting))));
        if self.plane.size.is_some() && line.contains(['X', 'U', 'R']) {
            self.notes.push(line.note(
                "took the bounded plane from a header that Golly would need in small letters",
            ));
        }
        self.line = Some((line, self.plane.size));
        Ok(())
    }
}

/// Splits `name = value` from the settings after it. A value may have commas: `Life:P4,3`.
fn next_setting(settings: Span<'_>) -> Result<(Span<'_>, Span<'_>), Error> {
    let after_name = settings.split_while(char::is_alphabetic).1.trim_start();
    let value = after_name.strip_prefix("=").ok_or_else(|| settings.unexpected("`rule = ...`"))?;
    Ok(match value.split_once('=').and_then(|(before, _)| before.rfind(',')) {
        Some(end) => (settings.before(value.skip(end)), value.skip(end + 1).trim_start()),
        None => (settings, value.skip(value.len())),
    })
}

/// What follows `name =`.
fn value_of<'a>(setting: Span<'a>, name: &str) -> Result<Span<'a>, Error> {
    let value = setting.strip_prefix(name).and_then(|rest| rest.trim_start().strip_prefix("="));
    value.map(Span::trim_start).ok_or_else(|| setting.unexpected(&format!("`{name} = ...`")))
}
