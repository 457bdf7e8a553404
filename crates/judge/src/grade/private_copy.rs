//! The copy of a student's files in which their program runs.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::fs::{self, File, Metadata, Permissions};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::inventory::entries;
use super::litter::is_litter;

/// The variables that tell a program where its temporary files go.
pub const TEMPORARY_VARIABLES: [&str; 3] = ["TMPDIR", "TEMP", "TMP"];

/// A file or folder to copy. JSON can hold any `OsString`, but not any path.
#[derive(Clone, Serialize, Deserialize)]
pub struct Item {
    pub original: OsString,
    /// Where it goes, relative to the top of the copy.
    pub home: OsString,
}

/// A copy's time is set to that of its original, so writing to the copy always changes this.
type Stamp = (u64, Option<SystemTime>, Permissions);

fn stamp(file: &Metadata) -> Stamp {
    (file.len(), file.modified().ok(), file.permissions())
}

pub struct PrivateCopy<'a> {
    /// It holds the copy and the temporary files, and catches what a program writes to `..`.
    surroundings: PathBuf,
    items: &'a [Item],
    folders: HashSet<PathBuf>,
    files: HashMap<PathBuf, Stamp>,
}

/// The name is short, because the path of a socket has a low limit.
pub fn temporary_files(surroundings: &Path) -> PathBuf {
    surroundings.join("t")
}

impl<'a> PrivateCopy<'a> {
    pub fn new(surroundings: &Path, items: &'a [Item]) -> io::Result<PrivateCopy<'a>> {
        // A worker that was stopped leaves its copy behind.
        if surroundings.exists() {
            remove(surroundings)?;
        }
        let (folders, files) = Default::default();
        let mut copy = PrivateCopy { surroundings: surroundings.into(), items, folders, files };
        copy.fill()?;
        Ok(copy)
    }

    pub fn top(&self) -> PathBuf {
        self.surroundings.join("work")
    }

    /// Undoes what a program did, so that it cannot spoil its own next test.
    pub fn restore(&mut self) -> io::Result<()> {
        let mut unchanged = HashMap::new();
        let mut waiting = vec![self.surroundings.clone()];
        while let Some(path) = waiting.pop() {
            let Ok(found) = path.symlink_metadata() else { continue };
            if found.is_dir() && self.folders.contains(&path) {
                allow_writing(&path)?;
                waiting.extend(entries(&path)?);
            } else if found.is_file() && self.files.get(&path) == Some(&stamp(&found)) {
                unchanged.insert(path, stamp(&found));
            } else if !(found.is_dir() && is_litter(&path)) {
                // A tool's folder such as `target` stays, or each test would have to build again.
                remove(&path)?;
            }
        }
        self.files = unchanged;
        self.fill()
    }

    /// Copies whatever is not there.
    fn fill(&mut self) -> io::Result<()> {
        self.make_folder(&temporary_files(&self.surroundings))?;
        for Item { original, home } in self.items {
            let (original, path) = (Path::new(original), self.top().join(home));
            if self.files.contains_key(&path) {
                continue;
            } else if original.is_dir() {
                self.make_folder(&path)?;
            } else {
                self.make_folder(path.parent().unwrap_or(&path))?;
                let copied = copy_file(original, &path)?;
                self.files.insert(path, stamp(&copied));
            }
        }
        Ok(())
    }

    fn make_folder(&mut self, folder: &Path) -> io::Result<()> {
        let ours = folder.ancestors().take_while(|above| above.starts_with(&self.surroundings));
        self.folders.extend(ours.map(PathBuf::from));
        fs::create_dir_all(folder)
    }
}

impl Drop for PrivateCopy<'_> {
    fn drop(&mut self) {
        let _ = remove(&self.surroundings);
    }
}

/// A link becomes a plain file, so that nothing can be written through it.
fn copy_file(original: &Path, path: &Path) -> io::Result<Metadata> {
    fs::copy(original, path)?;
    allow_writing(path)?;
    File::options().write(true).open(path)?.set_modified(original.metadata()?.modified()?)?;
    path.metadata()
}

fn remove(path: &Path) -> io::Result<()> {
    let found = path.symlink_metadata()?;
    if !found.is_symlink() {
        allow_writing(path)?;
    }
    if found.is_dir() {
        entries(path)?.iter().try_for_each(|entry| remove(entry))?;
        return fs::remove_dir(path);
    }
    // Windows removes a link to a folder as a folder.
    fs::remove_file(path).or_else(|error| fs::remove_dir(path).map_err(|_| error))
}

fn allow_writing(path: &Path) -> io::Result<()> {
    let found = path.metadata()?;
    let mut permissions = found.permissions();
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        permissions.set_mode(permissions.mode() | if found.is_dir() { 0o700 } else { 0o600 });
    }
    #[cfg(not(unix))]
    #[allow(clippy::permissions_set_readonly_false, reason = "the lint is about Unix")]
    permissions.set_readonly(false);
    if permissions == found.permissions() { Ok(()) } else { fs::set_permissions(path, permissions) }
}
