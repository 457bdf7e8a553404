//! Rule strings: the spellings of Conway's rule, and Golly's suffixes for bounded fields.

use veclife_common::wording::quoted;

use super::ReadOptions;
use super::text::Span;
use crate::Error;

/// The plane that a file's rule strings name. As in Golly, the last one counts.
#[derive(Default)]
pub struct Plane<'a> {
    /// Height and width, unless the plane is infinite.
    pub size: Option<[i128; 2]>,
    doubt: Option<(Span<'a>, &'static str)>,
}

impl<'a> Plane<'a> {
    /// Checks a rule string, and takes its plane.
    pub fn set(&mut self, rulestring: Span<'a>, limit: &ReadOptions) -> Result<(), Error> {
        let rulestring = rulestring.take(rulestring.trim_end_matches(',').len()).trim_end();
        let size = plane_of(rulestring, limit)?;
        self.replace(size, rulestring);
        if size.is_some() && rulestring.contains(char::is_whitespace) {
            let doubt =
                "took the bounded plane from a rule that Golly reads only up to its first blank";
            self.doubt = Some((rulestring, doubt));
        }
        Ok(())
    }

    pub fn replace(&mut self, size: Option<[i128; 2]>, place: Span<'a>) {
        if self.size.is_some() && size != self.size {
            self.doubt = Some((place, "this rule replaces the bounded plane of an earlier one"));
        }
        self.size = size;
    }

    pub fn note(&self) -> Option<String> {
        self.doubt.map(|(place, doubt)| place.note(doubt))
    }
}

fn plane_of(rulestring: Span, limit: &ReadOptions) -> Result<Option<[i128; 2]>, Error> {
    let Some((name, suffix)) = rulestring.split_once(':') else {
        return ensure_conway(rulestring).map(|()| None);
    };
    ensure_conway(name.trim_end())?;
    let suffix = suffix.trim_start();
    let shape = match suffix.first_char().to_ascii_uppercase().as_str() {
        "P" => return plane_size(suffix.skip(1), limit).map(Some),
        "T" => "torus",
        "K" => "Klein bottle",
        "C" => "cross-surface",
        "S" => "sphere",
        _ => return Err(suffix.unexpected("a bounded plane such as `:P30,20`")),
    };
    let found = quoted(&rulestring);
    Err(suffix
        .error(format!("found {found}, a {shape}, whose edges join; expected dead edges (`:P`)")))
}

fn plane_size(size: Span, limit: &ReadOptions) -> Result<[i128; 2], Error> {
    const EXPECTED: &str = "a side of the bounded plane, at least 1 (0 would be endless)";
    let side = |word: Span| match word.integer(EXPECTED, limit)? {
        side @ 1.. => Ok(i128::from(side)),
        _ => Err(word.unexpected(EXPECTED)),
    };
    let (width, height) = size.split_once(',').unwrap_or((size, size));
    let width = side(width.trim())?;
    Ok([side(height.trim())?, width])
}

fn ensure_conway(name: Span) -> Result<(), Error> {
    match is_conway(&name) {
        true => Ok(()),
        false => Err(name.unexpected("Conway's rule B3/S23, the only rule veclife runs")),
    }
}

pub fn is_conway(name: &str) -> bool {
    let plain = name.replace(char::is_whitespace, "").to_ascii_lowercase();
    // Without letters, survival comes first. Golly takes no name at all for Life too.
    matches!(
        plain.replace("32", "23").as_str(),
        "b3/s23" | "b3s23" | "s23/b3" | "s23b3" | "23/3" | "life" | ""
    )
}
