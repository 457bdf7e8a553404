//! What is the same for every student of a class is worked out once, and kept in a shared folder.

use std::fs;
use std::hash::Hash;
use std::process;

use super::Tools;
use super::cache::digest;

/// `work` also says whether its result may be kept. Without a shared folder, it is always done.
pub fn remembered(
    tools: &Tools,
    question: impl Hash,
    work: impl FnOnce() -> Result<(Vec<u8>, bool), String>,
) -> Result<Vec<u8>, String> {
    let Some(folder) = &tools.shared_folder else { return Ok(work()?.0) };
    let path = folder.join(format!("memo-{}", digest(question)));
    if let Ok(known) = fs::read(&path) {
        return Ok(known);
    }
    let (result, may_be_kept) = work()?;
    if may_be_kept {
        // Another process must see all of the file, or none. Failing to keep it only costs time.
        let draft = path.with_extension(process::id().to_string());
        let _ = fs::write(&draft, &result).and_then(|()| fs::rename(&draft, &path));
    }
    Ok(result)
}
