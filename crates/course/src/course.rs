//! A course: `course.toml`, which lists the chapters, and one folder for each exercise.

use std::fs;
use std::path::Path;

use serde::Deserialize;
use toml::Spanned;
use veclife_common::named::Named;
use veclife_common::wording::quoted;
use veclife_system::failure::shown;

use crate::exercise::Lesson;
use crate::manifest::{Manifest, is_control};
use crate::runner::read_source;
use crate::{Exercise, Language, source};

pub const CONTENTS: &str = "course.toml";

/// Gives the text of a file, if there is one at this path.
type Files<'a> = &'a dyn Fn(&Path) -> Result<Option<String>, String>;

pub struct Course {
    pub chapters: Vec<Chapter<Exercise>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chapter<T> {
    pub title: String,
    pub exercises: Vec<T>,
    lesson: Option<Lesson>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contents {
    pub chapter: Vec<Chapter<Spanned<String>>>,
}

impl Course {
    /// A teacher's course: a folder, or the Python file of one exercise.
    pub fn read(path: &Path) -> Result<Course, String> {
        let is_folder = fs::metadata(path).map_err(|it| format!("{}: {it}", shown(path)))?.is_dir();
        let (folder, names) = match path.file_stem().zip(path.parent()) {
            _ if is_folder && path.join(CONTENTS).exists() => return Course::load(path, &on_disk),
            _ if is_folder => (path, exercises_in(path)),
            Some((stem, folder)) if Language::of_file(path) == Some(Language::Numpy) => {
                (folder, vec![stem.to_string_lossy().into()])
            }
            _ => return Err(format!("{}: expected a course's folder, or a .py file", shown(path))),
        };
        if names.is_empty() {
            return Err(format!("{}: it has no {CONTENTS}, and no exercise", shown(path)));
        }
        let load = |name: &String| {
            exercise(folder, name, &on_disk, "chapter 1: Exercises")?.ok_or_else(|| bad_name(name))
        };
        let exercises = names.iter().map(load).collect::<Result<_, _>>()?;
        Ok(Course {
            chapters: vec![Chapter { title: "Exercises".into(), exercises, lesson: None }],
        })
    }

    pub fn load(folder: &Path, files: Files) -> Result<Course, String> {
        let path = folder.join(CONTENTS);
        let text = files(&path)?.unwrap_or_default();
        let manifest = Manifest { path: &path.to_string_lossy(), text: &text };
        let mut course = Course { chapters: Vec::new() };
        for (number, chapter) in (1..).zip(manifest.read::<Contents>()?.chapter) {
            let heading = format!("chapter {number}: {}", chapter.title);
            course.chapters.push(Chapter {
                title: chapter.title,
                exercises: Vec::new(),
                lesson: None,
            });
            let mut lesson = chapter.lesson;
            for name in &chapter.exercises {
                let at = |message: &str| manifest.at(name.span(), message);
                if course.find(name.get_ref()).is_ok() {
                    return Err(at("this exercise is listed twice"));
                }
                let found = exercise(folder, name.get_ref(), files, &heading)?;
                let found = found.ok_or_else(|| at(&bad_name(name.get_ref())))?;
                course.chapters[number - 1]
                    .exercises
                    .push(Exercise { lesson: lesson.take(), ..found });
            }
        }
        let is_empty = course.exercises().next().is_none();
        if is_empty { Err(manifest.at(0..0, "it lists no exercise")) } else { Ok(course) }
    }

    pub fn exercises(&self) -> impl Iterator<Item = &Exercise> {
        self.chapters.iter().flat_map(|chapter| &chapter.exercises)
    }

    /// The exercises that come in one language.
    pub fn track(&self, language: Language) -> Vec<&Exercise> {
        self.exercises().filter(|exercise| exercise.comes_in(language)).collect()
    }

    /// `wanted`, unless the course has no exercise in that language.
    pub fn existing_track(&self, wanted: Language) -> Language {
        if self.track(wanted).is_empty() { wanted.other() } else { wanted }
    }

    /// The exercise with this name. It may also be spelt like its file, with `_` for `-`.
    pub fn find(&self, name: &str) -> Result<&Exercise, String> {
        let plain = |name: &str| name.to_lowercase().replace('_', "-");
        self.exercises().find(|exercise| plain(&exercise.name) == plain(name)).ok_or_else(|| {
            let names: Vec<&str> = self.exercises().map(|exercise| &*exercise.name).collect();
            format!("{} is not an exercise: expected {}", quoted(name), names.join(", "))
        })
    }
}

pub fn is_name(name: &str) -> bool {
    name.starts_with(char::is_alphanumeric)
        && source::is_identifier(&format!("_{}", name.replace('-', "_")))
}

fn bad_name(name: &str) -> String {
    match is_name(name) {
        true => format!("found neither {name}/exercise.toml nor {name}.py"),
        false => {
            format!("{} cannot be an exercise's name: use letters, digits and -", quoted(name))
        }
    }
}

fn on_disk(path: &Path) -> Result<Option<String>, String> {
    if !path.is_file() {
        return Ok(None);
    }
    let text = read_source(path)?.1.replace("\r\n", "\n");
    match text.lines().position(|line| line.contains(is_control)) {
        Some(above) => Err(format!(
            "{}:{}: found a control character, expected UTF-8 text",
            shown(path),
            above + 1
        )),
        None => Ok(Some(text)),
    }
}

/// The names of the exercises that lie in a folder, whether or not they are listed.
pub fn exercises_in(folder: &Path) -> Vec<String> {
    let is_exercise = |path: &Path| {
        let text = || on_disk(path).ok().flatten().unwrap_or_default();
        path.join("exercise.toml").is_file()
            || Language::of_file(path) == Some(Language::Numpy)
                && source::python_functions(&text()).contains(&"inputs")
    };
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let stems = paths
        .filter(|path| is_exercise(path))
        .filter_map(|it| Some(it.file_stem()?.to_string_lossy().into()));
    let mut names = Vec::from_iter(stems);
    names.sort();
    names.dedup();
    names
}

/// `None` if no exercise has this name.
fn exercise(
    folder: &Path,
    name: &str,
    files: Files,
    chapter: &str,
) -> Result<Option<Exercise>, String> {
    let (manifest, program) =
        (folder.join(name).join("exercise.toml"), folder.join(format!("{name}.py")));
    let exercise = if !is_name(name) {
        return Ok(None);
    } else if let Some(text) = files(&manifest)? {
        let exercise = Manifest { path: &manifest.to_string_lossy(), text: &text }.exercise()?;
        with_files(exercise, &folder.join(name), files)?
    } else if let Some(text) = files(&program)? {
        let advice = "Start the names of helpers with _";
        let function = source::only_loop(&text, &[])
            .map_err(|it| format!("{}: {it} {advice}", shown(&program)))?;
        Exercise::of_program(&program, &text, function)
    } else {
        return Ok(None);
    };
    Ok(Some(Exercise { name: name.into(), chapter: chapter.into(), ..exercise }))
}

fn with_files(mut exercise: Exercise, folder: &Path, files: Files) -> Result<Exercise, String> {
    for &language in Language::VARIANTS {
        for stem in ["loop", "start", "solution", "mirror"] {
            let name = format!("{stem}.{}", language.extension());
            let (path, function) = (folder.join(&name), exercise.function());
            let problem = match files(&path)? {
                Some(text) if source::signature(&text, function, language).is_empty() => {
                    format!("it does not define `{function}`, which exercise.toml calls")
                }
                None if stem == "solution" && exercise.comes_in(language) => "it is missing".into(),
                text => {
                    exercise.files.extend(text.map(|text| (name, text)));
                    continue;
                }
            };
            return Err(format!("{}: {problem}", shown(&path)));
        }
    }
    let has_loop = !exercise.languages().is_empty();
    has_loop
        .then_some(exercise)
        .ok_or_else(|| format!("{}: it has no loop.py or loop.rs", shown(folder)))
}

#[cfg(test)]
const OUR_FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../exercises");

/// veclife's own course.
#[cfg(test)]
pub fn ours() -> Course {
    Course::read(Path::new(OUR_FOLDER)).unwrap()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exercise::Needs;

    #[test]
    fn every_exercise_has_its_files_and_hints_in_each_of_its_languages() {
        let course = ours();
        for exercise in course.exercises() {
            let name = &exercise.name;
            let rust_only = exercise.needs == Needs::PackedInstructions;
            assert_eq!(exercise.languages().len(), if rust_only { 1 } else { 2 }, "{name}");
            for language in exercise.languages() {
                assert!(exercise.hints(language).len() >= 2, "{name} in {language}");
            }
        }
    }

    #[test]
    fn every_exercise_is_in_a_chapter_and_has_no_stray_file() {
        let course = ours();
        for folder in std::fs::read_dir(OUR_FOLDER).unwrap().map(Result::unwrap) {
            if folder.path().join("exercise.toml").exists() {
                let exercise = course.find(folder.file_name().to_str().unwrap()).unwrap();
                let files = folder.path().read_dir().unwrap().count();
                assert_eq!(files, exercise.files.len() + 1, "{}", exercise.name);
            }
        }
    }
}
