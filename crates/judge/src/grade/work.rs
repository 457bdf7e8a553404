//! One student's files, with zips opened and notebooks made into Python.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use veclife_system::output::extension;

use super::archive::{is_litter, unpack};
use super::names::spelt;
use super::notebook;

const MOST_FOLDERS: usize = 6;
const MOST_ZIPS: usize = 2;
const MOST_NOTEBOOK_BYTES: u64 = 100 << 20;

#[derive(Clone)]
pub struct Program {
    /// Where it is in what was handed in.
    pub label: String,
    /// What is run.
    pub path: PathBuf,
    /// It may import the files beside this one. Beside a plain file lie other students' files.
    pub home: Option<PathBuf>,
}

pub struct Work {
    /// A folder for what has to be made. Nothing is ever written to what was handed in.
    pub scratch: PathBuf,
    /// The bytes that zips may still fill.
    pub room: u64,
    pub files: Vec<Program>,
    pub notes: Vec<String>,
}

pub fn name(path: &Path) -> String {
    spelt(path.file_name().unwrap_or_default().as_encoded_bytes())
}

pub fn stem(path: &Path) -> String {
    spelt(path.file_stem().unwrap_or_default().as_encoded_bytes())
}

/// A folder's entries in order.
pub fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

impl Work {
    /// Adds a file or a folder. `depth` counts the folders and the zips around it.
    pub fn add(&mut self, file: Program, depth: (usize, usize)) {
        if let Err(why) = self.try_add(&file, depth) {
            self.notes.push(format!("{} was left out: {why}.", file.label));
        }
    }

    fn try_add(&mut self, file: &Program, (folders, zips): (usize, usize)) -> Result<(), String> {
        let Program { label, path, home } = file.clone();
        let made = || {
            self.scratch.join(format!(
                "made-{}-{}-{}",
                self.files.len(),
                self.notes.len(),
                self.room
            ))
        };
        match &*extension(&path) {
            _ if path.is_dir() && folders > MOST_FOLDERS => return Err("it lies too deep".into()),
            _ if path.is_dir() => {
                let paths = entries(&path).map_err(|error| error.to_string())?;
                for path in paths.into_iter().filter(|path| !is_litter(&name(path))) {
                    let label = format!("{label}/{}", name(&path));
                    self.add(
                        Program { label, home: Some(path.clone()), path },
                        (folders + 1, zips),
                    );
                }
            }
            _ if !path.is_file() => return Err("it is not a file".into()),
            "zip" if zips == MOST_ZIPS => return Err("it is inside two other zips".into()),
            "zip" => {
                let folder = made();
                unpack(&path, &folder, &mut self.room)?;
                self.add(Program { label, path: folder, home: None }, (0, zips + 1));
            }
            "ipynb" if path.metadata().is_ok_and(|it| it.len() > MOST_NOTEBOOK_BYTES) => {
                return Err("it is larger than 100 MB".into());
            }
            "ipynb" => {
                let json = fs::read_to_string(&path).map_err(|error| error.to_string())?;
                let code = notebook::program(json.trim_start_matches('\u{FEFF}'))?;
                let (folder, name) = (made(), stem(&path) + ".py");
                let written =
                    fs::create_dir_all(&folder).and_then(|()| fs::write(folder.join(&name), code));
                written.map_err(|error| error.to_string())?;
                self.files.push(Program { label, path: folder.join(name), home });
            }
            _ => self.files.push(file.clone()),
        }
        Ok(())
    }
}
