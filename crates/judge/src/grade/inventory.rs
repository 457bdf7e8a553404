//! Listing a student's folder for its private copy. That is quick however much is in it.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use veclife_course::Language;

use super::litter::is_litter;

/// A file or folder counts as at least this large, which limits their number too.
pub const BYTES_PER_FILE: u64 = 20_000;
pub const TOO_LARGE: &str = "it is too large, or has too many files (--zip-limit raises that)";

#[derive(Default)]
pub struct Inventory {
    /// Files and folders. A folder comes before what is in it.
    pub found: Vec<Found>,
    /// Each with the reason.
    pub left_out: Vec<(PathBuf, String)>,
}

pub struct Found {
    pub path: PathBuf,
    /// It is litter or lies in litter, so it is not the student's program.
    pub is_litter: bool,
}

/// A folder's entries in order.
pub fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// Whether it is a program in a language that we know.
pub fn is_code(path: &Path) -> bool {
    Language::of_file(path).is_some()
}

/// Takes a file's size from `room`, or says why it cannot be copied.
pub fn admit(path: &Path, room: &mut u64) -> Result<(), String> {
    let metadata = path.metadata().map_err(|error| error.to_string())?;
    if metadata.is_file() {
        File::open(path).map_err(|error| error.to_string())?;
    } else if !metadata.is_dir() {
        return Err("it is not a file".into());
    }
    *room = room.checked_sub(metadata.len().max(BYTES_PER_FILE)).ok_or(TOO_LARGE)?;
    Ok(())
}

impl Inventory {
    /// Folders that are litter, such as `node_modules`, are listed only `with_litter`.
    pub fn of(folder: &Path, mut room: u64, with_litter: bool) -> Inventory {
        let mut inventory = Inventory::default();
        let mut data = inventory.walk(folder, &mut room);
        // Code has had its room. Small files come next, since a program is likelier to need them.
        data.sort_by_cached_key(|path| {
            (is_litter(path), path.metadata().map_or(0, |file| file.len()))
        });
        let mut waiting = VecDeque::from(data);
        while let Some(path) = waiting.pop_front() {
            let is_litter = path.ancestors().take_while(|above| *above != folder).any(is_litter);
            if room < BYTES_PER_FILE {
                inventory.left_out.push((path, TOO_LARGE.into()));
            } else if !path.is_dir() {
                inventory.add(path, is_litter, &mut room);
            } else if with_litter {
                waiting.extend(inventory.open(&path, true, &mut room));
            }
        }
        inventory
    }

    /// Adds the code and the folders, from the top down. Gives the rest, with litter unopened.
    fn walk(&mut self, top: &Path, room: &mut u64) -> Vec<PathBuf> {
        let (mut folders, mut rest) = (VecDeque::from([top.to_owned()]), Vec::new());
        while let Some(folder) = folders.pop_front() {
            for path in self.open(&folder, false, room) {
                match () {
                    _ if is_litter(&path) => rest.push(path),
                    _ if path.is_dir() => folders.push_back(path),
                    _ if is_code(&path) => self.add(path, false, room),
                    _ => rest.push(path),
                }
            }
        }
        rest
    }

    /// Adds a folder, and gives its entries.
    fn open(&mut self, folder: &Path, is_litter: bool, room: &mut u64) -> Vec<PathBuf> {
        let mut list = || {
            if leads_upwards(folder) {
                return Err("it is a link to a folder that holds it".into());
            }
            admit(folder, room)?;
            entries(folder).map_err(|error| error.to_string())
        };
        match list() {
            Ok(paths) => {
                self.found.push(Found { path: folder.into(), is_litter });
                paths
            }
            Err(why) => {
                self.left_out.push((folder.into(), why));
                Vec::new()
            }
        }
    }

    fn add(&mut self, path: PathBuf, is_litter: bool, room: &mut u64) {
        match admit(&path, room) {
            Ok(()) => self.found.push(Found { path, is_litter }),
            Err(why) => self.left_out.push((path, why)),
        }
    }
}

/// Such a link never ends, and may bring in the whole class.
fn leads_upwards(folder: &Path) -> bool {
    let target = folder.is_symlink().then(|| folder.canonicalize().ok()).flatten();
    let mut above = folder.ancestors().skip(1).filter_map(|above| above.canonicalize().ok());
    target.is_some_and(|target| above.any(|above| above.starts_with(&target)))
}
