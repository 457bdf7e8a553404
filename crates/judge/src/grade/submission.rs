//! Sorting the entries of a class into one submission for each student.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::path::{self, Path, PathBuf};

use veclife_course::Language;
use veclife_system::failure::Failure;
use veclife_system::output::extension;

use super::Args;
use super::archive::{is_litter, unpack};
use super::choice::{Task, choose};
use super::names::{Exported, exported, original};
use super::sheet::is_sheet;
use super::work::{Program, Work, entries, name, stem};
use crate::report::class::Student;

/// A class's zip may be this many times as large as one student's.
const STUDENTS_PER_ZIP: u64 = 20;

pub struct Submission {
    pub student: Student,
    /// The files to try, or the reason why there is nothing to run.
    pub programs: Result<Vec<Program>, String>,
    pub notes: Vec<String>,
}

pub struct Class {
    /// In name order.
    pub submissions: Vec<Submission>,
    /// Each entry that is nobody's work, and why.
    pub skipped: Vec<(String, &'static str)>,
}

pub fn find(args: &Args, task: Task, scratch: &Path) -> Result<Class, Failure> {
    let (mut paths, mut skipped) = (top_entries(args, scratch)?, Vec::new());
    let feedback = args.feedback.as_ref().and_then(|it| it.canonicalize().ok());
    paths.retain(|path| {
        let why = match name(path) {
            name if is_litter(&name) => "it is hidden, or a tool made it",
            _ if feedback.is_some() && path.canonicalize().ok() == feedback => {
                "the reports go there"
            }
            _ if is_sheet(path) => "it is a sheet of marks",
            _ => return true,
        };
        skipped.push((name(path), why));
        false
    });
    if paths.is_empty() {
        return Err(Failure::in_file(&args.folder, "there are no submissions in it"));
    }

    let names = Vec::from_iter(paths.iter().map(|path| name(path)));
    let short = |path: &Path| if path.is_dir() { name(path) } else { stem(path) };
    let mut uses = HashMap::<String, usize>::new();
    for (path, name) in paths.iter().zip(&names) {
        for word in HashSet::from([short(path), name.clone()].map(|it| it.to_lowercase())) {
            *uses.entry(word).or_default() += 1;
        }
    }
    // The key ends with the position of a plain entry, since each of those is a student.
    let mut students = BTreeMap::<_, (Student, Vec<Entry>)>::new();
    for (position, (path, entry)) in paths.iter().zip(&names).enumerate() {
        let exported = exported(entry, path.is_dir());
        let student = match &exported {
            Some(Exported { name, id, .. }) => {
                let label = format!("{name}_{id}").trim_end_matches('_').into();
                Student { label, name: (*name).into(), id: (*id).into() }
            }
            None => {
                let label =
                    if uses[&short(path).to_lowercase()] > 1 { entry.clone() } else { short(path) };
                Student { name: label.clone(), label, id: String::new() }
            }
        };
        let key = (
            student.label.to_lowercase(),
            student.label.clone(),
            exported.is_none().then_some(position),
        );
        students.entry(key).or_insert((student, Vec::new())).1.push(Entry {
            path,
            name: entry,
            exported,
        });
    }

    let (mut taken, mut submissions) = (HashSet::new(), Vec::new());
    for (number, (mut student, entries)) in students.into_values().enumerate() {
        // Reports are files, and on many systems `A.txt` is `a.txt`.
        let wanted = student.label.clone();
        for copy in 2.. {
            if taken.insert(super::names::file_name_for(&student.label).to_lowercase()) {
                break;
            }
            student.label = format!("{} ({copy})", wanted.chars().take(40).collect::<String>());
        }
        let scratch = scratch.join(format!("student-{number}"));
        let mut work =
            Work { scratch, room: args.zip_bytes(), files: Vec::new(), notes: Vec::new() };
        let whole = gather(&mut work, &entries, args.run.is_some());
        let programs = choose(&mut work, task, whole.filter(|_| args.run.is_some()));
        submissions.push(Submission { student, programs, notes: work.notes });
    }
    Ok(Class { submissions, skipped })
}

struct Entry<'a> {
    path: &'a Path,
    name: &'a str,
    exported: Option<Exported<'a>>,
}

/// What lies in the class's folder or zip, or in the one folder that it has been wrapped in.
fn top_entries(args: &Args, scratch: &Path) -> Result<Vec<PathBuf>, Failure> {
    let failure = |cause: String| Failure::in_file(&args.folder, cause);
    let list = |folder: &Path| entries(folder).map_err(|error| failure(error.to_string()));
    let mut folder = path::absolute(&args.folder).map_err(|error| failure(error.to_string()))?;
    // One program, or one folder from `learn init`, is a class of one.
    let is_program = Language::of_file(&folder).is_some() || extension(&folder) == "ipynb";
    if (is_program && folder.is_file()) || folder.join(".veclife").is_dir() {
        return Ok(vec![folder]);
    }
    let is_zip = folder.is_file();
    if is_zip {
        unpack(&folder, &scratch.join("class"), &mut (STUDENTS_PER_ZIP * args.zip_bytes()))
            .map_err(failure)?;
        folder = scratch.join("class");
    }
    let is_exported = |path: &PathBuf| exported(&name(path), path.is_dir()).is_some();
    let top = list(&folder)?;
    if let [only] = Vec::from_iter(top.iter().filter(|path| !is_litter(&name(path))))[..]
        && only.is_dir()
        && !is_exported(only)
        && let inner = list(only)?
        && (is_zip || inner.iter().any(is_exported))
    {
        return Ok(inner);
    }
    Ok(top)
}

/// Adds a student's entries to their work. Gives the file or folder that stands for all of it.
fn gather(work: &mut Work, entries: &[Entry], has_own_command: bool) -> Option<Program> {
    let (mut whole, mut renamed) = (None, Vec::new());
    for &Entry { path, name, ref exported } in entries {
        let file = Program { label: name.into(), path: path.into(), home: None };
        match exported {
            Some(Exported { is_text: true, .. }) => {
                work.notes.push("There is online text, which is not marked.".into())
            }
            Some(Exported { file: own, .. }) if !path.is_dir() => {
                renamed.push((Path::new(*own), file))
            }
            // The teacher's command may be what opens it.
            None if has_own_command
                && ["zip", "ipynb"].contains(&&*extension(path))
                && !path.is_dir() =>
            {
                work.files.push(file)
            }
            _ => {
                whole.get_or_insert(file.clone());
                work.add(file, (0, 0));
            }
        }
    }
    if entries.iter().flat_map(|entry| &entry.exported).any(|it| it.is_late) {
        work.notes.insert(0, "It was handed in late.".into());
    }

    // Canvas calls a second upload `rules-1.py`, and the program still imports `rules`.
    let folder = work.scratch.join("files");
    renamed.sort_by_key(|(own, _)| std::cmp::Reverse(original(&stem(own)).1));
    let mut together = Vec::new();
    for (own, Program { label, path, .. }) in renamed {
        let plain = Path::new(&format!("{}.x", original(&stem(own)).0))
            .with_extension(own.extension().unwrap_or_default());
        let is_source = Language::of_file(own).is_some();
        let has_plain =
            entries.iter().flat_map(|it| &it.exported).any(|it| Path::new(it.file) == plain);
        if is_source && has_plain && own != plain {
            work.notes.push(format!("An import gets {}, not {}.", name(&plain), name(own)));
        }
        let wanted = [&*plain]
            .into_iter()
            .filter(|_| is_source && !has_plain)
            .chain([own, Path::new(&label)]);
        let Some(target) = wanted
            .map(|name| folder.join(name))
            .find(|it| !it.exists() && it.parent() == Some(&folder))
        else {
            continue;
        };
        match fs::create_dir_all(&folder).and_then(|()| fs::copy(path, &target)) {
            Ok(_) => together.push(Program { label, home: Some(target.clone()), path: target }),
            Err(error) => work.notes.push(format!("{label} was left out: {error}.")),
        }
    }
    if let Some(first) = together.first() {
        whole.get_or_insert(Program { label: first.label.clone(), path: folder, home: None });
    }
    together.into_iter().for_each(|file| work.add(file, (0, 0)));
    whole
}
