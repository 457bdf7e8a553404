//! Which entries of a class are not students.

use std::path::{Path, PathBuf};

use veclife_system::output::extension;

use super::Args;
use super::feedback::is_report;
use super::inventory::{entries, is_code};
use super::litter::{is_litter, is_metadata};
use super::names::{exported, name};
use super::sheet::is_sheet;

#[derive(Clone, Copy, PartialEq)]
pub enum Skip {
    Litter,
    Reports,
    Sheet,
    Data,
}

impl Skip {
    pub fn cause(self) -> &'static str {
        match self {
            Skip::Litter => "it is hidden, or a tool made it",
            Skip::Reports => "it is a folder for reports",
            Skip::Sheet => "it is a sheet of marks",
            Skip::Data => "it is data, and not a program",
        }
    }
}

/// For each entry of a class, why it is skipped, or `None` if it is someone's work.
pub fn reasons(paths: &[PathBuf], args: &Args) -> Vec<Option<Skip>> {
    let feedback = args.feedback.as_ref().and_then(|folder| folder.canonicalize().ok());
    let is_export = is_export(paths);
    // What a teacher's own command runs may look like data.
    let data_is_work =
        args.run.is_some() && paths.iter().all(|path| is_litter(path) || is_metadata(path));
    let reason = |path: &PathBuf| {
        let may_be_code = is_code(path) || extension(path) == "zip" || args.run.is_some();
        match () {
            _ if is_litter(path) => Some(Skip::Litter),
            _ if is_exported(path) => None,
            _ if feedback.is_some() && path.canonicalize().ok() == feedback => Some(Skip::Reports),
            _ if path.is_dir() => holds_only_reports(path).then_some(Skip::Reports),
            _ if is_sheet(path) => Some(Skip::Sheet),
            _ if is_metadata(path) && !data_is_work => Some(Skip::Data),
            _ => (is_export && !may_be_code).then_some(Skip::Data),
        }
    };
    paths.iter().map(reason).collect()
}

pub fn is_exported(path: &Path) -> bool {
    exported(&name(path), path.is_dir()).is_some()
}

/// Whether Moodle or Canvas has named most of these entries.
pub fn is_export(paths: &[PathBuf]) -> bool {
    let named_by_people = paths.iter().filter(|path| !is_litter(path) && !is_metadata(path));
    let (exported, others): (Vec<_>, Vec<_>) = named_by_people.partition(|path| is_exported(path));
    // A student's files of data may have such names by chance, beside a program that has not.
    let is_work = |path: &&PathBuf| path.is_dir() || is_code(path) || extension(path) == "zip";
    let is_chance = others.iter().any(is_work) && !exported.iter().any(is_work);
    !exported.is_empty() && exported.len() >= others.len() && !is_chance
}

/// Whether it has reports, and nothing else but other text files and the folders of sections.
pub fn holds_only_reports(folder: &Path) -> bool {
    let mut paths = entries(folder).unwrap_or_default();
    paths.retain(|path| !is_litter(path));
    let is_section = |path: &PathBuf| !path.is_symlink() && holds_only_reports(path);
    let is_text = |path: &PathBuf| ["txt", "md"].contains(&extension(path).as_str());
    paths.iter().all(|path| is_text(path) || is_section(path))
        && paths.iter().any(|path| !is_text(path) || is_report(path))
}
