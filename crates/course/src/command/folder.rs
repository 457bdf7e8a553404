//! Where a student works: their files, and their progress in `.veclife`.

use std::fs;
use std::path::{Path, PathBuf};

use veclife_common::named::Named;
use veclife_system::failure::Failure;
use veclife_system::output::{create_file, write_bytes};

use crate::course::CONTENTS;
use crate::exercise::Exercise;
use crate::render::starting_file;
use crate::source::are_alike;
use crate::{Course, Language};

const STATE: &str = ".veclife";

pub struct Folder {
    work: PathBuf,
    /// In a checkout, the folder whose seven files `cargo` checks. They are edited where they are.
    cargo_folder: Option<PathBuf>,
}

impl Folder {
    /// The nearest checkout or folder from `learn init`, at or above the current folder.
    /// Its paths are relative, so that they are short in messages.
    pub fn find() -> Option<Folder> {
        let here = std::env::current_dir().ok()?;
        here.ancestors().enumerate().find_map(|(steps, folder)| {
            let up: PathBuf = std::iter::repeat_n("..", steps).collect();
            let exercises = up.join("exercises");
            if exercises.join(CONTENTS).is_file() && exercises.join("checks").is_dir() {
                return Some(Folder {
                    work: exercises.join("mine"),
                    cargo_folder: Some(exercises),
                });
            }
            let in_checkout = folder.ends_with("mine") && folder.with_file_name(CONTENTS).exists();
            (up.join(STATE).is_dir() && !in_checkout)
                .then_some(Folder { work: up, cargo_folder: None })
        })
    }

    pub fn missing() -> Failure {
        Failure::Input(
            "there is no course in this folder or above it. Make one with `veclife learn init DIR`, \
             and go into DIR"
                .into(),
        )
    }

    pub fn at(path: &Path) -> Folder {
        Folder { work: path.into(), cargo_folder: None }
    }

    /// Makes the folder, which remembers where a teacher's `course` is.
    pub fn create(&self, course: Option<&Path>) -> Result<(), Failure> {
        let canonical =
            |path: &Path| path.canonicalize().map_err(|error| Failure::in_file(path, error));
        let course = course.map(canonical).transpose()?;
        let course_folder = course
            .as_deref()
            .and_then(|path| if path.is_dir() { Some(path) } else { path.parent() });
        if course_folder.is_some() && course_folder == self.work.canonicalize().ok().as_deref() {
            return Err(Failure::Usage("work in a folder other than that of the course".into()));
        }
        fs::create_dir_all(self.work.join(STATE))
            .map_err(|error| Failure::in_file(&self.work, error))?;
        course.map_or(Ok(()), |course| self.remember("course", Some(&course.to_string_lossy())))
    }

    pub fn course(&self) -> Option<PathBuf> {
        self.recall("course").map(PathBuf::from)
    }

    fn cargo_folder(&self, exercise: &Exercise, language: Language) -> Option<&PathBuf> {
        let is_checked_by_cargo =
            exercise.in_folder().is_some_and(|exercise| exercise.manifest.checked_by_cargo);
        self.cargo_folder.as_ref().filter(|_| is_checked_by_cargo && language == Language::Rust)
    }

    pub fn file(&self, exercise: &Exercise, language: Language) -> PathBuf {
        self.cargo_folder(exercise, language)
            .unwrap_or(&self.work)
            .join(exercise.file_name(language))
    }

    /// Whether `path` is the student's own file for this exercise.
    pub fn owns(&self, exercise: &Exercise, language: Language, path: &Path) -> bool {
        let own = self.file(exercise, language).canonicalize();
        own.is_ok_and(|own| path.canonicalize().is_ok_and(|path| path == own))
    }

    fn start(&self, exercise: &Exercise, language: Language) -> String {
        match self.cargo_folder(exercise, language) {
            Some(_) => exercise.start(language).into(),
            None => starting_file(exercise, language),
        }
    }

    /// The student's file, made first if it is missing.
    pub fn prepare(&self, exercise: &Exercise, language: Language) -> Result<PathBuf, Failure> {
        let file = self.file(exercise, language);
        create_file(&file, self.start(exercise, language).as_bytes())?;
        Ok(file)
    }

    /// Whether the student has written any code.
    pub fn is_edited(&self, exercise: &Exercise, language: Language) -> bool {
        let text = fs::read(self.file(exercise, language));
        text.is_ok_and(|text| !exercise.is_untouched(language, &String::from_utf8_lossy(&text)))
    }

    /// Puts the starting file back. If that replaces any work, it returns the path of a copy.
    pub fn reset(
        &self,
        exercise: &Exercise,
        language: Language,
    ) -> Result<Option<PathBuf>, Failure> {
        let file = self.prepare(exercise, language)?;
        let work = fs::read(&file).map_err(|error| Failure::in_file(&file, error))?;
        let start = self.start(exercise, language);
        let mut kept = None;
        if work != start.as_bytes() {
            let name = self.work.join("kept").join(exercise.file_name(language));
            for number in 1.. {
                let copy = name.with_extension(format!("{number}.{}", language.extension()));
                if create_file(&copy, &work)? {
                    kept = Some(copy);
                    break;
                }
            }
            write_bytes(&file, start)?;
        }
        self.set_done(exercise, language, false)?;
        self.remember(&key("hints", exercise, language), None)?;
        Ok(kept)
    }

    /// Whether the last check of the student's file was `ok`.
    pub fn is_done(&self, exercise: &Exercise, language: Language) -> bool {
        self.recall(&key("done", exercise, language)).is_some()
    }

    pub fn set_done(
        &self,
        exercise: &Exercise,
        language: Language,
        done: bool,
    ) -> Result<(), Failure> {
        self.remember(&key("done", exercise, language), done.then(|| exercise.plain_loop(language)))
    }

    /// For a folder that gets another `course`. A tick belongs to the loop that it was earned on,
    /// and not to a name. Gives the names whose files are from the course `before`.
    pub fn forget_namesakes<'a>(
        &self,
        course: &'a Course,
        before: Option<&Course>,
    ) -> Result<Vec<&'a str>, Failure> {
        let mut names = Vec::new();
        for exercise in course.exercises() {
            for language in exercise.languages() {
                // The tick of an earlier release is an empty file.
                let tick = self.recall(&key("done", exercise, language));
                let namesake = before.and_then(|before| before.find(&exercise.name).ok());
                let known = namesake.map(|namesake| namesake.plain_loop(language));
                let old_loop = tick.as_deref().filter(|text| !text.is_empty()).or(known);
                let is_other =
                    old_loop.is_some_and(|old| !are_alike(old, exercise.plain_loop(language)));
                if is_other && self.file(exercise, language).exists() {
                    names.push(exercise.name.as_str());
                }
                if is_other {
                    self.set_done(exercise, language, false)?;
                    self.remember(&key("hints", exercise, language), None)?;
                }
            }
        }
        names.dedup();
        Ok(names)
    }

    /// The first exercise that is not done, or else the last one.
    pub fn current<'a>(&self, course: &'a Course, language: Language) -> &'a Exercise {
        let track = course.track(language);
        let open = track.iter().find(|exercise| !self.is_done(exercise, language));
        open.unwrap_or(&track[track.len() - 1])
    }

    /// Opens one more hint, and says how many are open.
    pub fn take_hint(&self, exercise: &Exercise, language: Language) -> Result<usize, Failure> {
        let key = key("hints", exercise, language);
        let before = self.recall(&key).and_then(|text| text.parse::<u8>().ok()).unwrap_or(0);
        let count = exercise.hints(language).len().min(usize::from(before) + 1);
        self.remember(&key, Some(&count.to_string()))?;
        Ok(count)
    }

    pub fn track(&self) -> Language {
        self.recall("track").and_then(|text| Language::parse(&text).ok()).unwrap_or(Language::Rust)
    }

    pub fn set_track(&self, language: Language) -> Result<(), Failure> {
        self.remember("track", Some(&language.to_string()))
    }

    /// Each fact is a small file, so that two commands at once cannot undo each other's.
    fn recall(&self, key: &str) -> Option<String> {
        fs::read_to_string(self.work.join(STATE).join(key)).ok()
    }

    fn remember(&self, key: &str, fact: Option<&str>) -> Result<(), Failure> {
        let path = self.work.join(STATE).join(key);
        match fact {
            _ if self.recall(key).as_deref() == fact => Ok(()),
            Some(fact) if create_file(&path, fact.as_bytes())? => Ok(()),
            Some(fact) => write_bytes(&path, fact),
            None => fs::remove_file(&path).map_err(|error| Failure::in_file(&path, error)),
        }
    }
}

fn key(fact: &str, exercise: &Exercise, language: Language) -> String {
    format!("{fact}-{language}-{}", exercise.name)
}
