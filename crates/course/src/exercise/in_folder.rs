//! An exercise that is a folder: its `exercise.toml`, and the code beside it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use veclife_common::named::Named;
use veclife_system::failure::shown;

use super::manifest::Manifest;
use super::validation::{Mistake, validate};
use crate::Language;
use crate::protocol::Cost;
use crate::toml_file::TomlFile;

pub const MANIFEST: &str = "exercise.toml";
/// A course that is handed out has this file in place of its solutions.
pub const RECORDED_COSTS: &str = "solution-costs.json";

/// Gives the text of a file, if there is one at this path.
pub type Files<'a> = &'a dyn Fn(&Path) -> Result<Option<String>, String>;

pub struct InFolder {
    pub folder: PathBuf,
    pub manifest: Manifest,
    /// The text of `loop.py` and the like.
    pub files: BTreeMap<String, String>,
    /// By the name of the language.
    recorded_costs: BTreeMap<String, SolutionCosts>,
}

/// All that a check needs to know about a solution.
#[derive(Clone, Deserialize, Serialize)]
pub struct SolutionCosts {
    /// For each size that is stretched, the costs before and after.
    pub stretched: Vec<[Cost; 2]>,
    pub timed: Cost,
    /// The loop on the timed input. It shows how fast the computer was.
    pub the_loop: Cost,
}

impl InFolder {
    /// `None` if the folder has no `exercise.toml`.
    pub fn load(folder: &Path, files: Files) -> Result<Option<InFolder>, String> {
        let path = folder.join(MANIFEST);
        let Some(text) = files(&path)? else { return Ok(None) };
        let toml = TomlFile { path: &path.to_string_lossy(), text: &text };
        let manifest = toml.read()?;
        validate(&manifest)
            .map_err(|Mistake { key, item, message }| toml.at_key(key, item, &message))?;
        let path = folder.join(RECORDED_COSTS);
        let recorded_costs = serde_json::from_str(files(&path)?.as_deref().unwrap_or("{}"))
            .map_err(|error| format!("{}: {error}", shown(&path)))?;
        let mut exercise =
            InFolder { folder: folder.into(), manifest, files: BTreeMap::new(), recorded_costs };
        for &language in Language::VARIANTS {
            exercise.load_code(language, files)?;
        }
        if exercise.files.keys().all(|name| !name.starts_with("loop.")) {
            return Err(format!("{}: it has no loop.py or loop.rs", shown(folder)));
        }
        Ok(Some(exercise))
    }

    fn load_code(&mut self, language: Language, files: Files) -> Result<(), String> {
        let function = self.manifest.function().to_owned();
        for stem in ["loop", "start", "solution", "mirror"] {
            let name = format!("{stem}.{}", language.extension());
            let path = self.folder.join(&name);
            let is_needed = stem == "solution"
                && self.comes_in(language)
                && self.recorded_costs(language).is_none();
            match files(&path)? {
                Some(text) if text.contains(&format!("{function}(")) => {
                    self.files.insert(name, text);
                }
                Some(_) => {
                    let cause =
                        format!("it does not define `{function}`, which exercise.toml calls");
                    return Err(format!("{}: {cause}", shown(&path)));
                }
                None if is_needed => return Err(format!("{}: it is missing", shown(&path))),
                None => {}
            }
        }
        Ok(())
    }

    fn file(&self, stem: &str, language: Language) -> Option<&str> {
        self.files.get(&format!("{stem}.{}", language.extension())).map(String::as_str)
    }

    pub fn comes_in(&self, language: Language) -> bool {
        self.file("loop", language).is_some()
    }

    /// The specification. It is empty in a language that the exercise lacks.
    pub fn plain_loop(&self, language: Language) -> &str {
        self.file("loop", language).unwrap_or_default()
    }

    /// An exercise with no starting file starts from its loop.
    pub fn start(&self, language: Language) -> &str {
        self.file("start", language).unwrap_or_else(|| self.plain_loop(language))
    }

    pub fn solution(&self, language: Language) -> Option<&str> {
        self.file("solution", language)
    }

    /// The Rust that follows numpy line for line, where that is not the best Rust.
    pub fn mirror(&self, language: Language) -> Option<&str> {
        self.file("mirror", language)
    }

    pub fn recorded_costs(&self, language: Language) -> Option<&SolutionCosts> {
        self.recorded_costs.get(language.name())
    }

    /// The positions of the traps that have code in this language.
    pub fn traps(&self, language: Language) -> Vec<usize> {
        let traps = self.manifest.traps.iter().enumerate();
        traps.filter_map(|(position, trap)| trap.code(language).map(|_| position)).collect()
    }
}
