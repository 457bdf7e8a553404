//! What the name of a handed-in file says: whose it is, and what it was called.
//!
//! The patterns follow Moodle's `mod/assign/classes/downloader.php` and Canvas's
//! `lib/content_zipper.rb`.

use crate::report::class::without_controls;

/// An entry of a class that Moodle or Canvas has named.
#[derive(Debug, Default, PartialEq)]
pub struct Exported<'a> {
    pub name: &'a str,
    pub id: &'a str,
    pub is_late: bool,
    /// The student's own name for the file. It is empty for a folder.
    pub file: &'a str,
    /// Text that was typed into the web page.
    pub is_text: bool,
}

/// A student's label as the name of a file, without an extension. A section stays a folder.
pub fn file_name_for(student: &str) -> String {
    /// Most systems allow 255, and an ending is still to come.
    const MOST_BYTES: usize = 220;
    let mut name = String::new();
    for character in student.chars() {
        let text = character.to_string();
        name += &if without_controls(&text) == text { text } else { escaped(text.as_bytes()) };
        if name.len() > MOST_BYTES {
            break;
        }
    }
    name
}

fn escaped(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("%{byte:02X}")).collect()
}

/// Bytes as text, with `%E9` for a byte that is not UTF-8. Different names stay different.
pub fn spelt(bytes: &[u8]) -> String {
    bytes.utf8_chunks().map(|chunk| chunk.valid().to_owned() + &escaped(chunk.invalid())).collect()
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn exported(entry: &str, is_folder: bool) -> Option<Exported<'_>> {
    moodle(entry).or_else(|| canvas(entry).filter(|_| !is_folder))
}

/// `NAME_ID_assignsubmission_PLUGIN`, and then perhaps `_FILE`. The default group has no id.
fn moodle(entry: &str) -> Option<Exported<'_>> {
    let (who, rest) = entry.split_once("_assignsubmission_")?;
    let (name, id) = who.rsplit_once('_').filter(|it| is_number(it.1)).unwrap_or((who, ""));
    let (plugin, file) = rest.split_once('_').unwrap_or((rest, ""));
    Some(Exported { name, id, is_late: false, file, is_text: plugin == "onlinetext" })
}

/// `NAME_ID_FILEID_FILE` or `NAME_ID_text.html`, with `LATE_` before the id of late work. In
/// anonymous marking, `anon_ID` stands in place of the name and the id.
fn canvas(entry: &str) -> Option<Exported<'_>> {
    entry.match_indices('_').find_map(|(at, _)| {
        let (who, (id, rest)) = (&entry[..at], entry[at + 1..].split_once('_')?);
        let name = who.strip_suffix("_LATE").or(who.strip_prefix("LATE_")).unwrap_or(who);
        let is_text = ["text.html", "link.html"].contains(&rest);
        let file =
            if is_text { rest } else { rest.split_once('_').filter(|it| is_number(it.0))?.1 };
        let is_name = !name.contains(|it: char| {
            it.is_uppercase() || (it.is_ascii_punctuation() && it != '_') || it == ' '
        });
        (is_name && (is_number(id) || name == "anon") && id != "LATE" && !file.is_empty())
            .then_some(Exported { name, id, is_late: name != who, file, is_text })
    })
}

/// A file's stem without the mark of a copy, such as `life (2)` or `life-2`, and that number.
pub fn original(stem: &str) -> (&str, usize) {
    let in_brackets = stem.strip_suffix(')').and_then(|it| it.rsplit_once('('));
    let numbered = in_brackets
        .or(stem.rsplit_once('-'))
        .and_then(|it| Some((it.0.trim_end(), it.1.parse().ok()?)));
    numbered.unwrap_or((stem, 0))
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
            ("onestudent_11_text.html", "onestudent|11|text.html|false"),
            ("LATE_anon_aB3xZ_22_life.py", "anon|aB3xZ|life.py|true"),
        ] {
            let it = exported(entry, false).unwrap();
            assert_eq!(format!("{}|{}|{}|{}", it.name, it.id, it.file, it.is_late), read);
        }
        for entry in ["student_01_life.py", "Student_1_2_life.py", "life_1_2.py"] {
            assert_eq!(exported(entry, false), None);
        }
    }
}
