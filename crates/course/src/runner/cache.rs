//! The user's cache folder, where the harnesses lie with what has been compiled from them.

use std::env;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use veclife_system::failure::shown;
use veclife_system::output::create_file;

/// Each file's name and its text.
pub type Files = [(&'static str, &'static str)];

/// Each version of a harness has a folder of its own, so its files never change.
pub fn folder_for(files: &Files) -> PathBuf {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let below_home = if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" };
    let caches = variable("XDG_CACHE_HOME")
        .or_else(|| variable("LOCALAPPDATA"))
        .or_else(|| Some(env::home_dir()?.join(below_home)))
        .unwrap_or_else(env::temp_dir);
    let cache = variable("VECLIFE_CACHE").unwrap_or_else(|| caches.join("veclife"));
    let folder = cache.join(format!("harness-{}", digest(files)));
    std::path::absolute(&folder).unwrap_or(folder)
}

pub fn write(files: &Files, folder: &Path) -> Result<(), String> {
    for (name, text) in files {
        create_file(&folder.join(name), text.as_bytes()).map_err(|_| {
            format!("cannot write to {}; VECLIFE_CACHE names another folder", shown(folder))
        })?;
    }
    Ok(())
}

/// A name for a file or a folder that depends only on `contents`.
pub fn digest(contents: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    contents.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}
