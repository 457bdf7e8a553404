//! One student's files, with zips opened.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use veclife_common::wording::counted;
use veclife_system::output::extension;

use super::archive::unpack;
use super::inventory::{Found, Inventory, admit};
use super::names::spelt;
use super::private_copy::Item;

const MOST_FOLDERS: usize = 6;
const MOST_ZIPS: usize = 2;

#[derive(Clone)]
pub struct Program {
    /// Where it is in what was handed in.
    pub label: String,
    /// Where its code can be read. It is never run from there.
    pub path: PathBuf,
    /// Where it lies in the private copy.
    pub home: PathBuf,
    /// Whether it was handed in again later.
    pub is_replaced: bool,
}

pub struct Work {
    /// A folder for what has to be made. Nothing is ever written to what was handed in.
    scratch: PathBuf,
    /// The bytes that are copied from one folder, or from the files that lie in none.
    limit: u64,
    /// The bytes that zips may still fill.
    room: u64,
    room_for_loose_files: u64,
    /// A teacher's own command may need what tools have made, such as `node_modules`.
    with_litter: bool,
    /// The files that could be the program.
    pub files: Vec<Program>,
    /// All that goes into the private copy.
    pub items: Vec<Item>,
    pub notes: Vec<String>,
}

impl Work {
    pub fn new(scratch: PathBuf, limit: u64, with_litter: bool) -> Work {
        let (files, items, notes) = Default::default();
        let (room, room_for_loose_files) = (limit, limit);
        Work { scratch, limit, room, room_for_loose_files, with_litter, files, items, notes }
    }

    /// Adds a file or a folder of the class.
    pub fn add(&mut self, file: Program) {
        if file.path.is_dir() {
            self.add_folder(&file, 0);
        } else if self.copy(&file) {
            self.add_file(&file, 0);
        }
    }

    /// Puts a file into the private copy, and does not open it. Says whether that was possible.
    pub fn copy(&mut self, file: &Program) -> bool {
        let admitted = admit(&file.path, &mut self.room_for_loose_files);
        match &admitted {
            Ok(()) => self.push_item(file),
            Err(why) => self.leave_out(&file.label, why),
        }
        admitted.is_ok()
    }

    fn push_item(&mut self, file: &Program) {
        self.items
            .push(Item { original: file.path.clone().into(), home: file.home.clone().into() });
    }

    fn leave_out(&mut self, label: &str, why: &str) {
        self.notes.push(format!("{label} was left out: {why}."));
    }

    /// `zips` counts the zips around it.
    fn add_folder(&mut self, folder: &Program, zips: usize) {
        let Inventory { mut found, left_out } =
            Inventory::of(&folder.path, self.limit, self.with_litter);
        let located = |path: &Path| {
            let mut file = Program { path: path.into(), ..folder.clone() };
            for part in path.strip_prefix(&folder.path).unwrap_or(path) {
                file.label += &format!("/{}", spelt(part.as_encoded_bytes()));
                file.home.push(part);
            }
            file
        };
        let mut by_reason = BTreeMap::<String, Vec<PathBuf>>::new();
        found.sort_by(|first, second| first.path.cmp(&second.path));
        for Found { path, is_litter } in found {
            let file = located(&path);
            self.push_item(&file);
            let is_shallow =
                path.ancestors().take(MOST_FOLDERS + 2).any(|above| above == folder.path);
            if is_shallow && !is_litter && path.is_file() {
                self.add_file(&file, zips);
            }
        }
        for (path, why) in left_out {
            by_reason.entry(why).or_default().push(path);
        }
        for (why, paths) in by_reason {
            let [first, others @ ..] = &paths[..] else { continue };
            let label = located(first).label;
            match others.len() {
                0 => self.leave_out(&label, &why),
                more => self.leave_out(&format!("{label}, like {},", counted(more, "other")), &why),
            }
        }
    }

    fn add_file(&mut self, file: &Program, zips: usize) {
        if let Err(why) = self.try_add(file, zips) {
            self.leave_out(&file.label, &why);
        }
    }

    fn try_add(&mut self, file: &Program, zips: usize) -> Result<(), String> {
        let Program { label, path, home, .. } = file.clone();
        match &*extension(&path) {
            "zip" if zips == MOST_ZIPS => return Err("it is inside two other zips".into()),
            "zip" => {
                let folder = self.scratch.join(format!("made-{}", self.items.len()));
                unpack(&path, &folder, &mut self.room)?;
                let home = home.with_extension("unzipped");
                self.add_folder(&Program { label, path: folder, home, ..*file }, zips + 1);
            }
            _ => self.files.push(file.clone()),
        }
        Ok(())
    }
}
