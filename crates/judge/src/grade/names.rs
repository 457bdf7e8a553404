//! What the name of a handed-in file says: whose it is, and what it was called.
//!
//! The patterns follow Moodle's `mod/assign/classes/downloader.php` and Canvas's
//! `lib/content_zipper.rb`.

use std::path::Path;

use crate::report::class::without_controls;

/// An entry of a class that Moodle or Canvas has named.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exported<'a> {
    pub site: Site,
    pub name: &'a str,
    pub id: &'a str,
    pub is_late: bool,
    /// Canvas's number for the file. A later upload has a higher one.
    pub upload: &'a str,
    /// The student's own name for the file. It is empty for a folder.
    pub file: &'a str,
    /// Text that was typed into the web page.
    pub is_text: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Site {
    Moodle,
    Canvas,
}

/// What Canvas puts in place of a name in anonymous marking.
pub const ANONYMOUS: &str = "anon";

pub fn name(path: &Path) -> String {
    spelt(path.file_name().unwrap_or_default().as_encoded_bytes())
}

pub fn stem(path: &Path) -> String {
    spelt(path.file_stem().unwrap_or_default().as_encoded_bytes())
}

/// Bytes as text, with `%E9` for a byte that is not UTF-8. Different names stay different.
pub fn spelt(bytes: &[u8]) -> String {
    bytes.utf8_chunks().map(|chunk| chunk.valid().to_owned() + &escaped(chunk.invalid())).collect()
}

fn escaped(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("%{byte:02X}")).collect()
}

/// A student's label as the name of a file, without an extension. A section stays a folder.
pub fn file_name_for(student: &str) -> String {
    /// Most systems allow 255, and an ending is still to come.
    const MOST_BYTES: usize = 220;
    let mut name = String::new();
    for character in student.chars() {
        if name.len() > MOST_BYTES {
            let mut checksum = flate2::Crc::new();
            checksum.update(student.as_bytes());
            return format!("{name}~{:08x}", checksum.sum());
        }
        let text = character.to_string();
        name += &if without_controls(&text) == text { text } else { escaped(text.as_bytes()) };
    }
    name
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// One name taken alone. `layout` decides what the names of a whole class mean.
pub fn exported(entry: &str, is_folder: bool) -> Option<Exported<'_>> {
    moodle(entry).or_else(|| canvas(entry).into_iter().next().filter(|_| !is_folder))
}

/// `NAME_ID_assignsubmission_PLUGIN`, and then perhaps `_FILE`. The default group has no id.
pub fn moodle(entry: &str) -> Option<Exported<'_>> {
    let (who, rest) = entry.split_once("_assignsubmission_")?;
    let (name, id) = who.rsplit_once('_').filter(|(_, id)| is_number(id)).unwrap_or((who, ""));
    let (plugin, file) = rest.split_once('_').unwrap_or((rest, ""));
    let is_text = plugin == "onlinetext";
    Some(Exported { site: Site::Moodle, name, id, is_late: false, upload: "", file, is_text })
}

/// `NAME_ID_UPLOAD_FILE` or `NAME_ID_text.html`, with `LATE_` before the id of late work.
///
/// There are two readings if three numbers follow each other, since NAME may end in one and FILE
/// may start with one. The reading with the shorter NAME comes first.
pub fn canvas(entry: &str) -> Vec<Exported<'_>> {
    let splits = entry.match_indices('_').map(|(underscore, _)| entry.split_at(underscore));
    let mut readings = splits.filter_map(|(who, rest)| canvas_reading(who, rest));
    let Some(first) = readings.next() else { return Vec::new() };
    // Canvas allows no number between two underscores inside a name.
    let longer_name = format!("{}_{}", first.name, first.id);
    let second = readings.find(|reading| reading.name == longer_name && first.name != ANONYMOUS);
    [first].into_iter().chain(second).collect()
}

fn canvas_reading<'a>(who: &'a str, rest: &'a str) -> Option<Exported<'a>> {
    let (id, rest) = rest.strip_prefix('_')?.split_once('_')?;
    let name = who.strip_suffix("_LATE").or(who.strip_prefix("LATE_")).unwrap_or(who);
    let is_text = ["text.html", "link.html"].contains(&rest);
    let (upload, file) = match is_text {
        true => ("", rest),
        false => rest.split_once('_').filter(|(upload, _)| is_number(upload))?,
    };
    let is_removed_by_canvas = |letter: char| {
        letter.is_uppercase() || (letter.is_ascii_punctuation() && letter != '_') || letter == ' '
    };
    let is_id = (is_number(id) || name == ANONYMOUS) && id != "LATE";
    let is_late = name != who;
    (!name.contains(is_removed_by_canvas) && is_id && !file.is_empty()).then_some(Exported {
        site: Site::Canvas,
        name,
        id,
        is_late,
        upload,
        file,
        is_text,
    })
}

/// A file's stem without the mark of a copy, such as `life (2)` or `life-2`, and that number.
pub fn original(stem: &str) -> (&str, usize) {
    let in_brackets = stem.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    let numbered = in_brackets
        .or(stem.rsplit_once('-'))
        .and_then(|(plain, number)| Some((plain.trim_end(), number.parse().ok()?)));
    numbered.unwrap_or((stem, 0))
}

/// The words and numbers of a name, in lower case: `Life_v2` has `life`, `v` and `2`.
pub fn words(name: &str) -> Vec<String> {
    let characters = Vec::from_iter(name.to_lowercase().chars());
    let kind = |character: &char| (character.is_alphabetic(), character.is_numeric());
    let runs = characters.chunk_by(|left, right| kind(left) == kind(right)).map(String::from_iter);
    runs.filter(|run| run.starts_with(char::is_alphanumeric)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_of_name_is_read() {
        for (entry, read) in [
            ("Student One_11_assignsubmission_file", "Student One|11||false"),
            ("Group A_7_assignsubmission_file_my_life.py", "Group A|7|my_life.py|false"),
            ("Default group_assignsubmission_file_", "Default group|||false"),
            ("onestudent_11_22_hw_1_2_life.py", "onestudent|11|hw_1_2_life.py|false"),
            ("one_student_LATE_11_22_life.py", "one_student|11|life.py|true"),
            ("group_1_LATE_11_22_life.py", "group_1|11|life.py|true"),
            ("onestudent_11_text.html", "onestudent|11|text.html|false"),
            ("LATE_anon_aB3xZ_22_life.py", "anon|aB3xZ|life.py|true"),
        ] {
            let Exported { name, id, file, is_late, .. } = exported(entry, false).unwrap();
            assert_eq!(format!("{name}|{id}|{file}|{is_late}"), read);
        }
        for entry in ["student_01_life.py", "Student_1_2_life.py", "life_1_2.py"] {
            assert_eq!(exported(entry, false), None);
        }
    }

    #[test]
    fn long_names_stay_apart_as_file_names() {
        let [first, second] = ["a", "b"].map(|end| file_name_for(&("\n".repeat(200) + end)));
        assert!(first != second && first.starts_with("%0A") && first.len() < 240);
    }
}
