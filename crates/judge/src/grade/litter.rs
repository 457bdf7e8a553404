//! What lies among submissions, and is nobody's work.

use std::path::Path;

use veclife_system::output::extension;

use super::names::{moodle, name, stem, words};

const MADE_BY_TOOLS: [&str; 5] =
    ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "node_modules"];
/// A student may have such a name too, so what is inside decides.
const KNOWN_BY_CONTENTS: [(&str, &[&str]); 3] = [
    ("target", &["CACHEDIR.TAG", "debug", "release"]),
    ("venv", &["pyvenv.cfg", "lib", "Lib"]),
    ("env", &["pyvenv.cfg"]),
];

const FORMATS_OF_DATA: &str = "csv tsv xls xlsx ods json jsonl xml yml yaml toml ini cfg lock log";
const NAMES_OF_METADATA: &str =
    "readme metadata manifest index license licence requirements roster";

/// Whether it is hidden, or a tool made it. `holds` says whether it has an entry of some name.
pub fn is_litter_named(name: &str, holds: impl Fn(&str) -> bool) -> bool {
    // A group may be called `.Net`. macOS makes a twin of each file, whose name starts with `._`.
    let is_hidden = name.starts_with("._") || (name.starts_with('.') && moodle(name).is_none());
    is_hidden
        || MADE_BY_TOOLS.contains(&name)
        || KNOWN_BY_CONTENTS
            .iter()
            .any(|(folder, signs)| *folder == name && signs.iter().any(|sign| holds(sign)))
}

pub fn is_litter(path: &Path) -> bool {
    is_litter_named(&name(path), |inner| path.join(inner).exists())
}

/// Whether a file's name says that it holds data, or describes the files around it.
pub fn is_metadata(path: &Path) -> bool {
    let is_among = |list: &str, word: &str| list.split(' ').any(|known| known == word);
    let describes = words(&stem(path)).iter().any(|word| is_among(NAMES_OF_METADATA, word));
    let is_document = ["", "txt", "md", "html", "htm"].contains(&extension(path).as_str());
    is_among(FORMATS_OF_DATA, &extension(path)) || (describes && is_document)
}
