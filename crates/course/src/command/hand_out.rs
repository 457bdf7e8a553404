//! `veclife course hand-out`: a copy of a course that gives no solution and no trap away.
//!
//! Only what a check needs is copied, so a teacher's notes and drafts stay behind too.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use veclife_common::named::Named;
use veclife_common::wording::{counted, printable};
use veclife_system::failure::{Failure, shown, tell};
use veclife_system::output::{create_file, print};

use crate::check::folder::solution_costs;
use crate::course::{CONTENTS, on_disk};
use crate::exercise::{Form, InFolder, MANIFEST, RECORDED_COSTS};
use crate::runner::Tools;
use crate::toml_file::TomlFile;
use crate::{Course, Exercise, try_out};

/// Each file's path within the copy, and its text.
type Files = Vec<(PathBuf, String)>;

pub fn run(folder: &Path, copy: &Path, tools: &Tools) -> Result<(), Failure> {
    let course = Course::read(folder, tools)?;
    if copy.read_dir().map_or(copy.exists(), |mut entries| entries.next().is_some()) {
        return Err(Failure::in_file(copy, "it is there already. The copy needs a new folder"));
    }
    let mut files = Files::new();
    files.extend(without_key(&folder.join(CONTENTS), "")?.map(|text| (CONTENTS.into(), text)));
    for exercise in course.exercises() {
        match &exercise.form {
            Form::OneFile(one_file) => {
                files.push((
                    format!("{}.py", exercise.name).into(),
                    one_file.without_solution.clone(),
                ));
            }
            Form::InFolder(in_folder) => files.extend(files_of(exercise, in_folder, tools)?),
        }
    }
    for (path, text) in &files {
        create_file(&copy.join(path), text.as_bytes())?;
    }
    for exercise in Course::read(copy, tools)?.exercises() {
        try_out(exercise, tools).map_err(|cause| {
            let (name, copy) = (&exercise.name, shown(copy));
            format!("{name} does not work in the copy. If it needs another of your files, put that into {copy}.\n{cause}")
        })?;
    }
    let (count, copy) = (counted(course.exercises().count(), "exercise"), shown(copy));
    print(&format!(
        "{copy} has {count}, without solutions and traps. Give that folder to your students.\n\
         They start with: veclife learn init my-work --course {copy}\n\
         Mark with the whole course: veclife grade CLASS --course {}\n",
        shown(folder)
    ))
}

/// A TOML file without one key, and without the teacher's comments.
fn without_key(path: &Path, key: &str) -> Result<Option<String>, String> {
    let text = if path.is_file() { on_disk(path)? } else { None };
    text.map(|text| TomlFile { path: &path.to_string_lossy(), text: &text }.without(key))
        .transpose()
}

fn files_of(exercise: &Exercise, in_folder: &InFolder, tools: &Tools) -> Result<Files, String> {
    let mut costs = BTreeMap::new();
    for language in exercise.languages() {
        tell(format_args!("Measuring the solution of {} in {}", exercise.name, language.title()));
        let measured = match in_folder.recorded_costs(language) {
            Some(recorded) if in_folder.solution(language).is_none() => recorded.clone(),
            _ => solution_costs(in_folder, language, tools)
                .map_err(|cause| format!("{}: {cause}", printable(&exercise.name)))?,
        };
        costs.insert(language.name(), measured);
    }
    let manifest = without_key(&in_folder.folder.join(MANIFEST), "traps")?.unwrap_or_default();
    let mut files =
        vec![(MANIFEST, manifest), (RECORDED_COSTS, serde_json::json!(costs).to_string() + "\n")];
    let is_for_students = |name: &str| name.starts_with("loop.") || name.starts_with("start.");
    files.extend(
        in_folder
            .files
            .iter()
            .filter(|(name, _)| is_for_students(name))
            .map(|(name, text)| (&**name, text.clone())),
    );
    Ok(files.into_iter().map(|(name, text)| (Path::new(&exercise.name).join(name), text)).collect())
}
