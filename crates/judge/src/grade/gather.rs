//! Bringing one student's entries together, as they lay on the student's own computer.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use veclife_system::output::extension;

use super::inventory::is_code;
use super::layout::Entry;
use super::names::{Exported, Site, name, original, stem};
use super::work::{Program, Work};

/// The folder of the private copy for files that came in no folder.
const LOOSE_FILES: &str = "files";

/// Adds a student's entries to their work. Gives the file or folder that stands for all of it.
///
/// `neighbours` are the files of the class that a plain file may open.
pub fn gather(
    work: &mut Work,
    entries: &[(&Entry, Option<Exported>)],
    neighbours: &[PathBuf],
    has_own_command: bool,
) -> Option<Program> {
    if entries.iter().flat_map(|(_, exported)| exported).any(|exported| exported.is_late) {
        work.notes.push("It was handed in late.".into());
    }
    let (mut whole, mut uploads) = (None, Vec::new());
    for &(entry, exported) in entries {
        let (label, path) = (entry.name.clone(), entry.path.clone());
        let own_name = PathBuf::from(path.file_name().unwrap_or(LOOSE_FILES.as_ref()));
        match exported {
            Some(Exported { is_text: true, .. }) => {
                work.notes.push("There is online text, which is not marked.".into())
            }
            _ if path.is_dir() => {
                let folder = Program { label, path, home: own_name, is_replaced: false };
                whole.get_or_insert(folder.clone());
                work.add(folder);
            }
            Some(exported) => uploads.push((entry, exported)),
            None => {
                let file = Program {
                    label,
                    path,
                    home: Path::new(LOOSE_FILES).join(own_name),
                    is_replaced: false,
                };
                whole.get_or_insert(file.clone());
                add_plain_file(work, file, neighbours, has_own_command);
            }
        }
    }
    if let Some((first, _)) = uploads.first() {
        let (label, home) = (first.name.clone(), PathBuf::from(LOOSE_FILES));
        whole.get_or_insert(Program { label, path: home.clone(), home, is_replaced: false });
    }
    add_uploads(work, uploads);
    whole
}

fn add_plain_file(work: &mut Work, file: Program, neighbours: &[PathBuf], has_own_command: bool) {
    // The teacher's command may be what opens it.
    let stays_closed = has_own_command && extension(&file.path) == "zip";
    if !stays_closed {
        work.add(file.clone());
    } else if work.copy(&file) {
        work.files.push(file.clone());
    }
    // Beside it lies the whole class. It gets only the data that it names, and nobody's program.
    let mut data = neighbours.iter().filter(|path| !is_code(path)).peekable();
    let text = data.peek().map(|_| text_of(&file.path)).unwrap_or_default();
    for path in data.filter(|path| extension(path) != extension(&file.path)) {
        if text.contains(&name(path)) {
            let home = file.home.with_file_name(path.file_name().unwrap_or_default());
            work.copy(&Program { label: name(path), path: path.clone(), home, is_replaced: false });
        }
    }
}

fn text_of(path: &Path) -> String {
    const MOST_BYTES: u64 = 20 << 20;
    let mut bytes = Vec::new();
    let _ = path.is_file().then(|| File::open(path)?.take(MOST_BYTES).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into()
}

/// Gives each file its own name back. Canvas calls a second upload `rules-1.py`, and the program
/// still imports `rules`, so the newest upload is copied under that name too.
fn add_uploads(work: &mut Work, mut uploads: Vec<(&Entry, Exported)>) {
    uploads.sort_by_key(|(_, exported)| {
        let (_, copy_number) = original(&stem(Path::new(exported.file)));
        // Moodle renames nothing, so there the file with the plain name keeps it.
        let keeps_its_name = exported.site == Site::Moodle && copy_number == 0;
        Reverse((keeps_its_name, exported.upload.parse::<u64>().ok(), copy_number))
    });
    let mut taken = HashSet::new();
    for (entry, exported) in &uploads {
        let (own, plain) = (exported.file, without_copy_number(exported.file));
        let is_replaced = taken.contains(own);
        let named = |name: &str| Program {
            is_replaced,
            label: entry.name.clone(),
            path: entry.path.clone(),
            home: Path::new(LOOSE_FILES).join(name),
        };
        let is_usable = Path::new(own).file_name() == Some(own.as_ref());
        let keeps_name = is_usable && taken.insert(own.to_owned());
        work.add(named(if keeps_name { own } else { &entry.name }));
        if is_usable && taken.insert(plain.clone()) {
            work.copy(&named(&plain));
            if uploads.iter().any(|(_, older)| older.file == plain) {
                work.notes.push(format!("{own} is newer than {plain}, and takes its place."));
            }
        }
    }
}

fn without_copy_number(file: &str) -> String {
    let (stem, extension) = file.split_at(file.rfind('.').unwrap_or(file.len()));
    let (plain, _) = original(stem);
    if plain.trim_matches('.').is_empty() { file.into() } else { format!("{plain}{extension}") }
}
