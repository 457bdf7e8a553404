//! Unpacking a zip, within limits, and never outside its folder.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive};
use veclife_common::wording::quoted;

use super::inventory::{BYTES_PER_FILE, TOO_LARGE};
use super::litter::is_litter_named;
use super::names::{name, spelt};

const MOST_FOLDERS: usize = 20;

/// `room` is the bytes that may still be written.
pub fn unpack(zip: &Path, folder: &Path, room: &mut u64) -> Result<(), String> {
    let damaged = |error: rawzip::Error| format!("it is not a whole zip file ({error})");
    if zip.metadata().is_ok_and(|file| file.len() > *room) {
        return Err(TOO_LARGE.into());
    }
    let bytes = fs::read(zip).map_err(|error| error.to_string())?;
    let archive = ZipArchive::from_slice(&bytes).map_err(damaged)?;
    let mut files = Vec::new();
    for record in archive.entries() {
        let record = record.map_err(damaged)?;
        let path = inside(record.file_path().as_bytes());
        files.extend(path.map(|path| (path, record)));
    }
    let all: HashSet<PathBuf> = files.iter().flat_map(|(path, _)| steps_to(path)).collect();
    let is_litter =
        |path: PathBuf| is_litter_named(&name(&path), |inner| all.contains(&path.join(inner)));
    files.retain(|(path, _)| !steps_to(path).any(is_litter));
    let mut sizes = files.iter().map(|(_, record)| record.uncompressed_size_hint());
    let left = sizes.try_fold(*room, |left, size| left.checked_sub(size.max(BYTES_PER_FILE)));
    *room = left.ok_or(TOO_LARGE)?;
    fs::create_dir_all(folder).map_err(|error| error.to_string())?;
    for (path, record) in files {
        let entry = archive.get_entry(record.wayfinder()).map_err(damaged)?;
        let write = || {
            let data: Box<dyn Read> = match record.compression_method() {
                _ if record.flags().is_encrypted() => {
                    return Err(io::Error::other("it has a password"));
                }
                _ if path.iter().count() > MOST_FOLDERS => {
                    return Err(io::Error::other("it lies too deep"));
                }
                _ if record.is_dir() => return fs::create_dir_all(folder.join(&path)),
                CompressionMethod::STORE => Box::new(entry.data()),
                CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.data())),
                method => return Err(io::Error::other(format!("it is packed by {method}"))),
            };
            // A link becomes a plain file. The reader fails if there is more than was declared.
            let mut data = entry.verifying_reader(data).take(record.uncompressed_size_hint() + 1);
            let target = folder.join(&path);
            fs::create_dir_all(target.parent().unwrap_or(folder))?;
            io::copy(&mut data, &mut File::create_new(target)?).map(drop)
        };
        write().map_err(|error| format!("{}: {error}", quoted(&path.to_string_lossy())))?;
    }
    Ok(())
}

/// For `a/b/c`, these are `a`, `a/b` and `a/b/c`. They end at the depth that a zip may have.
fn steps_to(path: &Path) -> impl Iterator<Item = PathBuf> {
    path.iter().take(MOST_FOLDERS).scan(PathBuf::new(), |step, part| {
        step.push(part);
        Some(step.clone())
    })
}

/// A name in a zip as a path that cannot lead out of a folder.
fn inside(name: &[u8]) -> Option<PathBuf> {
    let name = spelt(name).replace(':', "_");
    let parts = name.split(['/', '\\']).filter(|part| !["", ".", ".."].contains(part));
    Some(PathBuf::from_iter(parts)).filter(|path| path.file_name().is_some())
}
