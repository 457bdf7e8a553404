//! Where results go: standard output, and files that appear whole or not at all.

use std::fmt::Display;
use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::{Builder, TempPath};

use crate::failure::{Failure, shown};
use crate::interrupt::Cleanup;

pub fn print(text: &str) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes())?;
    Ok(out.flush()?)
}

/// Whether standard output should have colour.
pub fn colour() -> bool {
    let refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    #[cfg(windows)]
    let dumb = dumb || !crossterm::ansi_support::supports_ansi();
    io::stdout().is_terminal() && !refused && !dumb
}

/// The path's extension in lower case.
pub fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

/// Fails if `output` is one of the `inputs`, under any spelling or through any kind of link.
pub fn refuse_to_replace(output: &Path, inputs: &[&Path]) -> Result<(), Failure> {
    let Some(existing) = regular_file(output) else { return Ok(()) };
    match inputs.iter().find(|input| regular_file(input).as_ref() == Some(&existing)) {
        Some(input) => Err(would_replace(output, &format!("the input {}", shown(input)))),
        None => Ok(()),
    }
}

/// Fails if standard input is redirected from `output`.
pub fn refuse_to_replace_stdin(output: &Path) -> Result<(), Failure> {
    match (regular_file(output), Handle::stdin()) {
        (Some(existing), Ok(stdin)) if existing == stdin => {
            Err(would_replace(output, "the input on stdin"))
        }
        _ => Ok(()),
    }
}

/// Only a regular file is ever replaced. To open a named pipe would wait for its other end.
fn regular_file(path: &Path) -> Option<Handle> {
    if path.is_file() { Handle::from_path(path).ok() } else { None }
}

fn would_replace(output: &Path, input: &str) -> Failure {
    Failure::Usage(format!(
        "{}: the output is the same file as {input}; give the output another name",
        shown(output)
    ))
}

/// Lets `write` fill a file beside `path`, which takes its place only once it is complete.
pub fn write_file<E: From<io::Error> + Display>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), Failure> {
    replace(path, write).map_err(|error| Failure::in_file(path, error))
}

pub fn write_bytes(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
    write_file(path, |out| out.write_all(bytes.as_ref()))
}

fn replace<E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    let existing = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        existing => Some(existing?),
    };
    if let Some(existing) = &existing {
        if !existing.is_file() {
            // A pipe or a device cannot be replaced, and opening a folder gives the right error.
            return write(&mut File::options().write(true).open(path)?);
        }
        if existing.permissions().readonly() {
            return Err(io::Error::other("the file is read-only").into());
        }
    }
    let path = &behind_links(path);
    let (partial, _removal) = written_beside(path, existing.map(|it| it.permissions()), write)?;
    Ok(partial.persist(path).map_err(io::Error::from)?)
}

/// Writes a new file and any missing folder, and never replaces one. Says whether the name was free.
pub fn create_file(path: &Path, bytes: &[u8]) -> Result<bool, Failure> {
    let attempt = || -> io::Result<bool> {
        if path.symlink_metadata().is_ok() {
            return Ok(false);
        }
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let (partial, _removal) = written_beside(path, None, |out| out.write_all(bytes))?;
        match partial.persist_noclobber(path) {
            Err(taken) if taken.error.kind() == ErrorKind::AlreadyExists => Ok(false),
            created => Ok(created.map(|()| true)?),
        }
    };
    attempt().map_err(|error| Failure::in_file(path, error))
}

/// A temporary file in the folder of `path`, complete and on the disk.
fn written_beside<E: From<io::Error>>(
    path: &Path,
    permissions: Option<Permissions>,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(TempPath, Cleanup), E> {
    let ((file, partial), removal) = Cleanup::guard(|| {
        let folder = path.parent().unwrap_or(path);
        let made =
            Builder::new().prefix(".veclife-").make_in(folder, |name| File::create_new(name))?;
        let doomed = made.path().to_owned();
        Ok((made.into_parts(), move || drop(fs::remove_file(doomed))))
    })?;
    permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
    let mut out = BufWriter::new(file);
    write(&mut out)?;
    out.into_inner().map_err(io::Error::from)?.sync_all()?;
    Ok((partial, removal))
}

/// The file that a link names is replaced, not the link. That file may not exist yet.
fn behind_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 64;
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), follow);
    chain.take(MOST_LINKS).last().expect("the chain starts with the path")
}
