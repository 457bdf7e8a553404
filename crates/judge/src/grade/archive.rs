//! Unpacking a zip, within limits, and never outside its folder.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive};
use veclife_common::wording::quoted;

use super::names::{exported, spelt};

/// What tools leave behind is nobody's work.
const LITTER: [&str; 7] =
    ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "node_modules", "target", "venv"];
/// A file counts as at least this large, which limits the number of files too.
const BYTES_PER_FILE: u64 = 20_000;
const MOST_FOLDERS: usize = 20;

pub fn is_litter(name: &str) -> bool {
    // A group may be called `.Net`. macOS makes a twin of each file, whose name starts with `._`.
    let is_hidden = name.starts_with('.') && exported(name, true).is_none();
    is_hidden || name.starts_with("._") || LITTER.contains(&name)
}

/// `room` is the bytes that may still be written.
pub fn unpack(zip: &Path, folder: &Path, room: &mut u64) -> Result<(), String> {
    let too_large =
        || "it is too large, or has too many files (--zip-limit raises that)".to_owned();
    let damaged = |error: rawzip::Error| format!("it is not a whole zip file ({error})");
    if zip.metadata().is_ok_and(|it| it.len() > *room) {
        return Err(too_large());
    }
    let bytes = fs::read(zip).map_err(|error| error.to_string())?;
    let archive = ZipArchive::from_slice(&bytes).map_err(damaged)?;
    let (mut files, mut left) = (Vec::new(), *room);
    for record in archive.entries() {
        let record = record.map_err(damaged)?;
        if let Some(path) = inside(record.file_path().as_bytes()).filter(|_| !record.is_dir()) {
            left = left
                .checked_sub(record.uncompressed_size_hint().max(BYTES_PER_FILE))
                .ok_or_else(too_large)?;
            files.push((path, record));
        }
    }
    *room = left;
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
                CompressionMethod::STORE => Box::new(entry.data()),
                CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.data())),
                method => return Err(io::Error::other(format!("it is packed by {method}"))),
            };
            // A link becomes a plain file. The reader fails if there is more than was declared.
            let mut data = entry.verifying_reader(data).take(record.uncompressed_size_hint() + 1);
            let target = folder.join(&path);
            fs::create_dir_all(target.parent().unwrap_or(folder))?;
            io::copy(&mut data, &mut File::create_new(target)?)
        };
        write().map_err(|error| format!("{}: {error}", quoted(&path.to_string_lossy())))?;
    }
    Ok(())
}

/// A name in a zip as a path that cannot lead out of a folder. It is `None` for litter.
fn inside(name: &[u8]) -> Option<PathBuf> {
    let name = spelt(name).replace(':', "_");
    let parts = name.split(['/', '\\']).filter(|part| !["", ".", ".."].contains(part));
    let path: Option<PathBuf> = parts.map(|part| (!is_litter(part)).then_some(part)).collect();
    path.filter(|path| path.file_name().is_some())
}
