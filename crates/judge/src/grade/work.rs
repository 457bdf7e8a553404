//! One student's files, with zips opened and notebooks made into Python, and the choice among them.

use std::cmp::Reverse;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use veclife_common::wording::counted;
use veclife_course::runner::{offered, read_source};
use veclife_course::{Exercise, Language};
use veclife_system::output::extension;

use super::archive::{is_litter, unpack};
use super::names::{original, spelt};
use super::notebook;

/// In a folder with several programs, the first of these names is the one to run.
const MAIN_NAMES: [&str; 5] = ["main", "__main__", "solution", "solver", "life"];
const MOST_FOLDERS: usize = 6;
const MOST_ZIPS: usize = 2;
const MOST_NOTEBOOK_BYTES: u64 = 100 << 20;
/// Up to this many files that look equally likely are all tried.
const MOST_TRIED: usize = 3;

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

    /// The files to try, the likeliest first. `whole` is for `--run`, which can take any file or that.
    pub fn choose(
        &mut self,
        exercise: Option<&Exercise>,
        whole: Option<Program>,
    ) -> Result<Vec<Program>, String> {
        let is_source = |file: &&Program| {
            Language::of_file(&file.path)
                .is_some_and(|it| exercise.is_none_or(|exercise| offered(exercise, it).is_ok()))
        };
        let mut choices = Vec::from_iter(self.files.iter().filter(is_source));
        let is_foreign = choices.is_empty();
        if is_foreign && whole.is_some() {
            choices.extend(&self.files);
        }
        let all = choices.clone();
        if choices.len() > 1 {
            narrow(&mut choices, exercise);
        }
        choices.sort_by_key(|file| Reverse(original(&stem(&file.path)).1));
        let names = |files: &[&Program]| {
            let more = files
                .len()
                .checked_sub(5)
                .filter(|&more| more > 0)
                .map(|it| counted(it, "other file"));
            Vec::from_iter(files.iter().take(5).map(|it| own_name(it).to_owned()).chain(more))
                .join(", ")
        };
        match (choices.len(), whole) {
            (1, _) => {}
            (count, Some(whole)) if is_foreign || count > 1 && !are_copies(&choices) => {
                return Ok(vec![whole]);
            }
            (0, _) if self.files.is_empty() => return Err("No file was found.".into()),
            (0, _) => {
                let wanted = exercise
                    .filter(|it| !it.comes_in(Language::Numpy))
                    .map_or(".py, .ipynb or .rs", |_| ".rs");
                return Err(format!(
                    "There is no {wanted} file. Found: {}.",
                    names(&Vec::from_iter(&self.files))
                ));
            }
            (count, _) if count > MOST_TRIED => {
                return Err(format!(
                    "It is not clear which file to run. Found: {}.",
                    names(&choices)
                ));
            }
            _ => self.notes.push(format!(
                "There is a choice between {}, and the best one counts.",
                names(&choices)
            )),
        }
        if exercise.is_none() && choices.len() == 1 && all.len() > 1 {
            let others = Vec::from_iter(all.into_iter().filter(|it| it.label != choices[0].label));
            self.notes.push(format!("Not run as the program: {}.", names(&others)));
        }
        Ok(choices.into_iter().cloned().collect())
    }
}

/// Its label without the student's folder.
fn own_name(file: &Program) -> &str {
    file.label.split_once('/').map_or(&file.label, |it| it.1)
}

fn plain_stem(file: &Program) -> String {
    original(&stem(&file.path)).0.to_lowercase().replace('-', "_")
}

fn are_copies(files: &[&Program]) -> bool {
    files.iter().all(|file| plain_stem(file) == plain_stem(files[0]))
}

/// Each test keeps the files that pass it, unless none does.
fn narrow(choices: &mut Vec<&Program>, exercise: Option<&Exercise>) {
    let text = |file: &Program| read_source(&file.path).map(|source| source.1).unwrap_or_default();
    let imported: Vec<String> = choices.iter().flat_map(|file| imports(&text(file))).collect();
    let mut prefer = |test: &dyn Fn(&Program) -> bool| {
        let passing = Vec::from_iter(choices.iter().copied().filter(|file| test(file)));
        if !passing.is_empty() {
            *choices = passing;
        }
    };
    if let Some(exercise) = exercise {
        let language = |file: &Program| Language::of_file(&file.path).unwrap_or(Language::Numpy);
        // `learn reset` keeps old attempts in `kept`.
        prefer(&|file| !file.label.contains("/kept/"));
        prefer(&|file| {
            ["def", "fn"]
                .iter()
                .any(|it| text(file).contains(&format!("{it} {}(", exercise.function())))
        });
        let own = exercise.name.to_lowercase().replace('-', "_");
        // A folder from `learn init` has other exercises, whose functions may have the same name.
        prefer(&|file| plain_stem(file) == own);
        prefer(&|file| !exercise.is_untouched(language(file), &text(file)));
    } else {
        prefer(&|file| !imported.contains(&stem(&file.path)));
        prefer(&|file| {
            Language::of_file(&file.path) != Some(Language::Rust) || text(file).contains("fn main")
        });
    }
    for main in MAIN_NAMES {
        prefer(&|file| plain_stem(file) == main);
    }
}

/// The modules that Python or Rust source names.
fn imports(text: &str) -> Vec<String> {
    let is_import =
        |line: &&str| ["import ", "from ", "mod "].iter().any(|word| line.starts_with(word));
    let lines = text.lines().map(str::trim_start).filter(is_import);
    let modules = lines.map(|line| line.split(" import ").next().unwrap_or(line));
    modules.flat_map(|it| it.split([' ', ',', '.', ';']).skip(1)).map(String::from).collect()
}
