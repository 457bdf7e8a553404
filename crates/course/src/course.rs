//! A course: `course.toml`, which lists the chapters, and one folder for each exercise.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use veclife_common::named::Named;
use veclife_common::wording::quoted;

use crate::exercise::Lesson;
use crate::{Exercise, Language};

/// Gives the text of a file, from its path in the course's folder.
type Files<'a> = &'a dyn Fn(&str) -> Option<String>;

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
struct Contents {
    chapter: Vec<Chapter<String>>,
}

impl Course {
    pub fn load(files: Files) -> Result<Course, String> {
        let contents: Contents = manifest(files, "course.toml")?;
        let mut chapters = Vec::new();
        for (number, Chapter { title, exercises, lesson }) in (1..).zip(contents.chapter) {
            let load = |name| exercise(files, name, format!("chapter {number}: {title}"));
            let mut exercises: Vec<_> =
                exercises.into_iter().map(load).collect::<Result<_, _>>()?;
            if let Some(first) = exercises.first_mut() {
                first.lesson = lesson.clone();
            }
            chapters.push(Chapter { title, exercises, lesson });
        }
        Ok(Course { chapters })
    }

    pub fn exercises(&self) -> impl Iterator<Item = &Exercise> {
        self.chapters.iter().flat_map(|chapter| &chapter.exercises)
    }

    /// The exercises that come in one language.
    pub fn track(&self, language: Language) -> Vec<&Exercise> {
        self.exercises().filter(|exercise| exercise.comes_in(language)).collect()
    }

    /// The exercise with this name. It may also be spelt like its file, with `_` for `-`.
    pub fn find(&self, name: &str) -> Result<&Exercise, String> {
        let wanted = name.to_lowercase().replace('_', "-");
        self.exercises().find(|exercise| exercise.name == wanted).ok_or_else(|| {
            let names: Vec<&str> = self.exercises().map(|exercise| &*exercise.name).collect();
            format!("{} is not an exercise: expected {}", quoted(name), names.join(", "))
        })
    }
}

fn manifest<T: DeserializeOwned>(files: Files, path: &str) -> Result<T, String> {
    let text = files(path).ok_or_else(|| format!("{path} is missing"))?;
    toml::from_str(&text).map_err(|error| format!("{path}: {error}"))
}

fn exercise(files: Files, name: String, chapter: String) -> Result<Exercise, String> {
    let mut exercise: Exercise = manifest(files, &format!("{name}/exercise.toml"))?;
    for language in Language::VARIANTS {
        for stem in ["loop", "start", "solution", "mirror"] {
            let file = format!("{stem}.{}", language.extension());
            exercise.files.extend(files(&format!("{name}/{file}")).map(|text| (file, text)));
        }
    }
    (exercise.name, exercise.chapter) = (name, chapter);
    Ok(exercise)
}

#[cfg(test)]
const OUR_FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../exercises");

/// veclife's own course.
#[cfg(test)]
pub fn ours() -> Course {
    Course::load(&|path| std::fs::read_to_string(format!("{OUR_FOLDER}/{path}")).ok()).unwrap()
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
            assert_eq!(course.exercises().filter(|other| other.name == *name).count(), 1);
            assert_eq!(exercise.changes.is_some(), exercise.changed_input().is_some(), "{name}");
            let rust_only = exercise.needs == Needs::PackedInstructions;
            assert_eq!(exercise.languages().len(), if rust_only { 1 } else { 2 }, "{name}");
            for language in exercise.languages() {
                assert!(exercise.hints(language).len() >= 2, "{name} in {language}");
                for text in [Exercise::start, Exercise::plain_loop, Exercise::solution] {
                    let definition = format!(" {}(", exercise.function());
                    assert!(text(exercise, language).contains(&definition), "{name} in {language}");
                }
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
