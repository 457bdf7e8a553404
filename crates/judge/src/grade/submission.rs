//! Finding each student's program in the class's folder.

use std::fs;
use std::io;
use std::path::{self, Path, PathBuf};

use veclife_common::wording::quoted;
use veclife_course::Exercise;
use veclife_course::Language;
use veclife_system::failure::{Failure, shown};

use super::Args;

/// In a folder with several programs, the first of these names is the one to run.
const MAIN_NAMES: [&str; 5] = ["main", "__main__", "solution", "solver", "life"];
/// What tools leave behind is nobody's work.
const LITTER: [&str; 7] =
    ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "node_modules", "target", "venv"];
const MOST_DEPTH: usize = 4;

pub struct Submission {
    pub student: String,
    /// An absolute path, or the reason why there is nothing to run.
    pub program: Result<PathBuf, String>,
}

pub fn find(args: &Args, exercise: Option<&Exercise>) -> Result<Vec<Submission>, Failure> {
    let failure = |error| Failure::in_file(&args.folder, error);
    let is_at = |path: &Path, ours: &Option<PathBuf>| {
        let real = |path: &Path| fs::canonicalize(path).ok();
        ours.as_deref().and_then(real).is_some_and(|ours| Some(ours) == real(path))
    };
    if is_at(&args.folder, &args.feedback) {
        return Err(Failure::Usage("--feedback needs a folder other than the submissions'".into()));
    }
    let mut paths = path::absolute(&args.folder).and_then(|it| entries(&it)).map_err(failure)?;
    paths.retain(|path| !is_at(path, &args.output) && !is_at(path, &args.feedback));
    if paths.is_empty() {
        return Err(Failure::in_file(&args.folder, "there are no submissions in this folder"));
    }
    let short = |path: &Path| if path.is_dir() { name(path) } else { stem(path) };
    let submission = |path: &PathBuf| {
        let is_namesake = |other: &PathBuf| {
            let own = short(path).to_lowercase();
            other != path && [short(other), name(other)].iter().any(|it| it.to_lowercase() == own)
        };
        Submission {
            student: if paths.iter().any(is_namesake) { name(path) } else { short(path) },
            program: program(path, args.run.is_some(), exercise),
        }
    };
    Ok(paths.iter().map(submission).collect())
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// A folder's entries in order, without hidden ones and litter.
fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<io::Result<Vec<PathBuf>>>()?;
    paths.retain(|path| !name(path).starts_with('.') && !LITTER.contains(&name(path).as_str()));
    paths.sort();
    Ok(paths)
}

fn files_in(folder: &Path, depth: usize) -> io::Result<Vec<PathBuf>> {
    let (mut files, others): (Vec<_>, Vec<_>) =
        entries(folder)?.into_iter().partition(|path| path.is_file());
    for folder in others.iter().filter(|path| path.is_dir() && depth < MOST_DEPTH) {
        files.extend(files_in(folder, depth + 1)?);
    }
    Ok(files)
}

fn program(
    path: &Path,
    can_run_anything: bool,
    exercise: Option<&Exercise>,
) -> Result<PathBuf, String> {
    let files = match path.is_file() {
        true => vec![path.to_owned()],
        false => files_in(path, 0).map_err(|error| format!("{}: {error}", quoted(&name(path))))?,
    };
    let (mut choices, others): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|file| Language::of_file(file).is_some());
    if choices.is_empty() && can_run_anything {
        choices = others;
    }
    let for_exercise = exercise.map(|it| stem(Path::new(&it.file_name(Language::Numpy))));
    let mut names = for_exercise.as_deref().into_iter().chain(MAIN_NAMES);
    let named =
        names.find_map(|main| choices.iter().find(|file| stem(file).eq_ignore_ascii_case(main)));
    match (named, &choices[..]) {
        (Some(file), _) | (None, [file]) => Ok(file.clone()),
        _ if can_run_anything => Ok(path.to_owned()),
        (None, []) => Err("There is no .py or .rs file.".into()),
        (None, [one, other, ..]) => Err(format!(
            "It is not clear which file to run: {} or {}. Call it {}.",
            shown(name(one).as_ref()),
            shown(name(other).as_ref()),
            for_exercise.as_deref().unwrap_or("main")
        )),
    }
}
