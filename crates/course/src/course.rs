//! A course: `course.toml`, which lists the chapters, and a folder or a file for each exercise.

use std::fs;
use std::path::Path;

use serde::Deserialize;
use toml::Spanned;
use veclife_common::wording::quoted;
use veclife_system::failure::shown;
use veclife_system::output::extension;

use crate::exercise::manifest::Lesson;
use crate::exercise::{Files, Form, InFolder, MANIFEST, OneFile};
use crate::runner::Tools;
use crate::source::{Source, is_identifier};
use crate::toml_file::{TomlFile, is_control};
use crate::{Exercise, Language};

pub const CONTENTS: &str = "course.toml";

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
    #[serde(default)]
    short_path: Vec<Spanned<String>>,
    pub chapter: Vec<Chapter<Spanned<String>>>,
}

impl Course {
    /// A teacher's course: a folder, or the Python file of one exercise.
    /// Only an exercise in one file needs the `tools`, because Python reads it.
    pub fn read(path: &Path, tools: &Tools) -> Result<Course, String> {
        let metadata = fs::metadata(path).map_err(|error| format!("{}: {error}", shown(path)))?;
        let (folder, names) = match path.file_stem().zip(path.parent()) {
            _ if metadata.is_dir() && path.join(CONTENTS).exists() => {
                return Course::load(path, &on_disk, tools);
            }
            _ if metadata.is_dir() => (path, exercises_in(path, tools)?),
            Some((stem, folder)) if extension(path) == "py" => {
                (folder, vec![stem.to_string_lossy().into()])
            }
            _ => return Err(format!("{}: expected a course's folder, or a .py file", shown(path))),
        };
        if names.is_empty() {
            return Err(format!("{}: it has no {CONTENTS}, and no exercise", shown(path)));
        }
        let mut exercises = Vec::new();
        for name in names {
            let form = load_form(folder, &name, &on_disk, tools)?.ok_or_else(|| bad_name(&name))?;
            exercises.push(Exercise {
                name,
                chapter: "chapter 1: Exercises".into(),
                chapter_lesson: None,
                is_on_short_path: false,
                form,
            });
        }
        Ok(Course {
            chapters: vec![Chapter { title: "Exercises".into(), exercises, lesson: None }],
        })
    }

    pub fn load(folder: &Path, files: Files, tools: &Tools) -> Result<Course, String> {
        let path = folder.join(CONTENTS);
        let text = files(&path)?.unwrap_or_default();
        let toml = TomlFile { path: &path.to_string_lossy(), text: &text };
        let mut course = Course { chapters: Vec::new() };
        let Contents { short_path, chapter: chapters } = toml.read()?;
        let is_listed = |name| chapters.iter().any(|chapter| chapter.exercises.contains(name));
        if let Some(stray) = short_path.iter().find(|name| !is_listed(name)) {
            let message = format!("{} is in no chapter", quoted(stray.get_ref()));
            return Err(toml.at(stray.span(), &message));
        }
        for (number, chapter) in (1..).zip(chapters) {
            let Chapter { title, exercises: listed, lesson } = chapter;
            let first_on_path = listed.iter().position(|name| short_path.contains(name));
            let heading = format!("chapter {number}: {title}");
            course.chapters.push(Chapter { title, exercises: Vec::new(), lesson: None });
            for (position, entry) in listed.into_iter().enumerate() {
                let is_on_short_path = short_path.contains(&entry);
                let opens_chapter = position == 0 || Some(position) == first_on_path;
                let (span, name) = (entry.span(), entry.into_inner());
                if course.find(&name).is_ok() {
                    return Err(toml.at(span, "this exercise is listed twice"));
                }
                let form = load_form(folder, &name, files, tools)?;
                let form = form.ok_or_else(|| toml.at(span, &bad_name(&name)))?;
                course.chapters[number - 1].exercises.push(Exercise {
                    name,
                    chapter: heading.clone(),
                    chapter_lesson: lesson.clone().filter(|_| opens_chapter),
                    is_on_short_path,
                    form,
                });
            }
        }
        let is_empty = course.exercises().next().is_none();
        if is_empty { Err(toml.at(0..0, "it lists no exercise")) } else { Ok(course) }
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
        && is_identifier(&format!("_{}", name.replace('-', "_")))
}

fn bad_name(name: &str) -> String {
    match is_name(name) {
        true => format!("found neither {name}/exercise.toml nor {name}.py"),
        false => {
            format!("{} cannot be an exercise's name: use letters, digits and -", quoted(name))
        }
    }
}

pub fn on_disk(path: &Path) -> Result<Option<String>, String> {
    if !path.is_file() {
        return Ok(None);
    }
    let text = Source::read(path)?.text.replace("\r\n", "\n");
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
pub fn exercises_in(folder: &Path, tools: &Tools) -> Result<Vec<String>, String> {
    let mut names = Vec::new();
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        let is_exercise = match (extension(&path) == "py").then(|| Source::read(&path)) {
            Some(Ok(source)) => OneFile::is_one(&source, tools)?,
            _ => path.join(MANIFEST).is_file(),
        };
        names.extend(
            path.file_stem().filter(|_| is_exercise).map(|stem| stem.to_string_lossy().into()),
        );
    }
    names.sort();
    names.dedup();
    Ok(names)
}

/// `None` if no exercise has this name.
fn load_form(
    folder: &Path,
    name: &str,
    files: Files,
    tools: &Tools,
) -> Result<Option<Form>, String> {
    if !is_name(name) {
        return Ok(None);
    }
    if let Some(exercise) = InFolder::load(&folder.join(name), files)? {
        return Ok(Some(Form::InFolder(exercise.into())));
    }
    let path = folder.join(format!("{name}.py"));
    if files(&path)?.is_none() {
        return Ok(None);
    }
    Ok(Some(Form::OneFile(OneFile::read(Source::read(&path)?, tools)?.into())))
}

#[cfg(test)]
const OUR_FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../exercises");

/// veclife's own course.
#[cfg(test)]
pub fn ours() -> Course {
    Course::read(Path::new(OUR_FOLDER), &Tools::default()).unwrap()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exercise::manifest::Needs;

    #[test]
    fn every_exercise_has_its_files_and_hints_in_each_of_its_languages() {
        let course = ours();
        for exercise in course.exercises() {
            let name = &exercise.name;
            let rust_only = exercise.needs() == Needs::PackedInstructions;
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
                assert_eq!(
                    files,
                    exercise.in_folder().unwrap().files.len() + 1,
                    "{}",
                    exercise.name
                );
            }
        }
    }
}
