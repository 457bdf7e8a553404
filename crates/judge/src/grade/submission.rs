//! Sorting the entries of a class into one submission for each student.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{self, Path, PathBuf};

use veclife_common::wording::printable;
use veclife_system::failure::Failure;
use veclife_system::output::extension;

use super::Args;
use super::archive::unpack;
use super::choice::{Choice, choose};
use super::crowd::Evidence;
use super::gather::gather;
use super::inventory::{entries, is_code};
use super::layout::{Entry, Layout, Naming, read_names};
use super::names::{Exported, Site, file_name_for, name, stem};
use super::private_copy::Item;
use super::skip::{self, Skip, is_export, is_exported};
use super::source::Source;
use super::suspicion::Suspicion;
use super::task::Task;
use super::work::Work;
use crate::report::class::{Student, without_controls};

/// A class's zip may be this many times as large as one student's.
const STUDENTS_PER_ZIP: u64 = 20;
const MOST_LEVELS_OF_SECTIONS: usize = 4;

pub struct Submission {
    pub student: Student,
    /// Such as `monday/`, or empty.
    pub section: String,
    /// One for each task.
    pub choices: Vec<Choice>,
    /// What goes into the private copy.
    pub items: Vec<Item>,
    pub notes: Vec<String>,
}

#[derive(Default)]
pub struct Class {
    /// In name order.
    pub submissions: Vec<Submission>,
    /// What the teacher should know about the whole class, such as what is skipped.
    pub remarks: Vec<String>,
}

pub fn find(args: &Args, tasks: &[Task], scratch: &Path) -> Result<Class, Failure> {
    let mut finder = Finder { args, tasks, scratch, folders_made: 0, class: Class::default() };
    finder.read_class().map_err(|cause| Failure::in_file(&args.folder, cause))?;
    let mut class = finder.class;
    if class.submissions.is_empty() {
        return Err(Failure::in_file(&args.folder, "there are no submissions in it"));
    }
    class.submissions.sort_by_cached_key(|submission| {
        (submission.student.label.to_lowercase(), submission.student.label.clone())
    });
    // Two students must differ in the sheet and as files, and on many systems `A.txt` is `a.txt`.
    let (mut cells, mut files) = (HashSet::new(), HashSet::new());
    for Submission { student, .. } in &mut class.submissions {
        let wanted = student.label.clone();
        for copy in 2.. {
            let label = student.label.to_lowercase();
            if cells.insert(without_controls(&label))
                && files.insert(file_name_for(&label).to_lowercase())
            {
                break;
            }
            student.label = format!("{wanted} ({copy})");
        }
    }
    Ok(class)
}

struct Finder<'a> {
    args: &'a Args,
    tasks: &'a [Task],
    scratch: &'a Path,
    folders_made: usize,
    class: Class,
}

/// A student, and their entries.
type Owner<'a> = (Student, Vec<(&'a Entry, Option<Exported<'a>>)>);

impl Finder<'_> {
    fn new_folder(&mut self) -> PathBuf {
        self.folders_made += 1;
        self.scratch.join(format!("opened-{}", self.folders_made))
    }

    fn read_class(&mut self) -> Result<(), String> {
        let class = path::absolute(&self.args.folder).map_err(|error| error.to_string())?;
        // One program, or one folder from `learn init`, is a class of one.
        if (is_code(&class) && class.is_file()) || class.join(".veclife").is_dir() {
            let mut neighbours =
                class.parent().and_then(|folder| entries(folder).ok()).unwrap_or_default();
            neighbours.retain(|path| path.is_file());
            let layout = if class.is_dir() { &[Layout::Plain] } else { &self.args.layout[..] };
            let only = [Entry { name: name(&class), path: class }];
            return self.read_students(&only, &neighbours, layout, "");
        }
        self.read_section(&class, &self.args.layout, "")
    }

    /// `layouts` has one for this level, and the rest are for the sections in it.
    fn read_section(
        &mut self,
        path: &Path,
        layouts: &[Layout],
        section: &str,
    ) -> Result<(), String> {
        if section.matches('/').count() > MOST_LEVELS_OF_SECTIONS {
            return Err(format!("{} lies in too many sections", printable(section)));
        }
        let paths = self.open(path, layouts).map_err(|cause| match section {
            "" => cause,
            _ => format!("{}: {cause}", printable(section)),
        })?;
        let (mut students, mut neighbours) = (Vec::new(), Vec::new());
        for (path, skip) in paths.iter().zip(skip::reasons(&paths, self.args)) {
            if path.is_file() && skip != Some(Skip::Sheet) && !is_exported(path) {
                neighbours.push(path.clone());
            }
            let name = name(path);
            match skip.map(Skip::cause) {
                Some(why) => self.class.remarks.push(format!("Skipped {section}{name}: {why}.")),
                None => students.push(Entry { name, path: path.clone() }),
            }
        }
        self.read_students(&students, &neighbours, layouts, section)
    }

    /// What lies in a folder or zip, or in the one folder that it has been wrapped in.
    fn open(&mut self, path: &Path, layouts: &[Layout]) -> Result<Vec<PathBuf>, String> {
        let list = |folder: &Path| entries(folder).map_err(|error| error.to_string());
        let (is_zip, mut folder) = (path.is_file(), path.to_owned());
        if is_zip {
            folder = self.new_folder();
            unpack(path, &folder, &mut (STUDENTS_PER_ZIP * self.args.zip_bytes()))?;
        }
        let top = list(&folder)?;
        let reasons = skip::reasons(&top, self.args);
        let mut work =
            top.iter().zip(reasons).filter_map(|(path, skip)| skip.is_none().then_some(path));
        if let (Some(only), None) = (work.next(), work.next())
            && only.is_dir()
            && !is_exported(only)
            && let inner = list(only)?
            && (is_zip || (is_export(&inner) && layouts.first() != Some(&Layout::Sections)))
        {
            return Ok(inner);
        }
        Ok(top)
    }

    fn read_students(
        &mut self,
        entries: &[Entry],
        neighbours: &[PathBuf],
        layouts: &[Layout],
        section: &str,
    ) -> Result<(), String> {
        let (layout, inner_layouts) = match layouts {
            [] => (None, layouts),
            [first, rest @ ..] => (Some(*first), rest),
        };
        // Inside a section, the flag has to name each level.
        let advice = |cause: String| match section.matches('/').count() {
            0 => cause,
            levels => {
                let flag = format!("--layout {}", "sections,".repeat(levels));
                format!("in {}, {}", printable(section), cause.replace("--layout ", &flag))
            }
        };
        let naming = read_names(entries, layout).map_err(advice)?;
        let remark = naming.remark().map(String::from);
        self.class.remarks.extend(remark.filter(|remark| !self.class.remarks.contains(remark)));
        let mut suspicion = Suspicion::default();
        for (student, own) in owners(entries, &naming) {
            let Some(&(entry, exported)) = own.first() else { continue };
            let is_container =
                exported.is_none() && (entry.path.is_dir() || extension(&entry.path) == "zip");
            let as_section = format!("{section}{}/", student.label);
            if is_container && layout == Some(Layout::Sections) {
                self.read_section(&entry.path, inner_layouts, &as_section)?;
                continue;
            }
            let has_own_command = self.args.run.is_some();
            let mut work = Work::new(self.new_folder(), self.args.zip_bytes(), has_own_command);
            let whole =
                gather(&mut work, &own, neighbours, has_own_command).filter(|_| has_own_command);
            let Work { files, items, notes, .. } = work;
            let (tasks, sources) = (self.tasks, &Source::all(&files));
            let choices = Vec::from_iter(
                tasks.iter().map(|task| choose(&files, sources, *task, whole.clone())),
            );
            let evidence =
                Evidence { files: &files, sources, tasks, choices: &choices, has_own_command };
            if is_container && layout != Some(Layout::Plain) && evidence.is_export() {
                self.read_section(&entry.path, &[], &as_section)?;
                continue;
            }
            match exported.map(|exported| exported.site) {
                None if is_container => suspicion.add_folder(&evidence),
                Some(Site::Canvas) if layout != Some(Layout::Canvas) => {
                    suspicion.add_canvas(&evidence, &naming)
                }
                _ => suspicion.add_other(),
            }
            let student = Student { label: format!("{section}{}", student.label), ..student };
            self.class.submissions.push(Submission {
                student,
                section: section.into(),
                choices,
                items,
                notes,
            });
        }
        match layout {
            None | Some(Layout::Sections) => suspicion.verdict().map_err(advice),
            Some(_) => Ok(()),
        }
    }
}

/// Who owns which entries. Each entry that no site has named is a student of its own.
fn owners<'a>(entries: &'a [Entry], naming: &Naming<'a>) -> Vec<Owner<'a>> {
    let short =
        |entry: &Entry| if entry.path.is_dir() { entry.name.clone() } else { stem(&entry.path) };
    let mut uses = HashMap::<String, usize>::new();
    for entry in entries {
        for word in HashSet::from([short(entry).to_lowercase(), entry.name.to_lowercase()]) {
            *uses.entry(word).or_default() += 1;
        }
    }
    let mut owners = BTreeMap::<_, Owner>::new();
    for (entry, &exported) in entries.iter().zip(&naming.exported) {
        let student = match exported {
            Some(Exported { site, name, id, .. }) => {
                let label = format!("{name}_{id}").trim_end_matches('_').into();
                let is_group = site == Site::Moodle && naming.has_moodle_groups;
                Student { label, name: name.into(), id: if is_group { "" } else { id }.into() }
            }
            None => {
                let is_shared = uses[&short(entry).to_lowercase()] > 1;
                let label = if is_shared { entry.name.clone() } else { short(entry) };
                Student { name: label.clone(), label, id: String::new() }
            }
        };
        let key = (student.label.clone(), exported.is_none().then_some(&entry.path));
        let (_, own) = owners.entry(key).or_insert((student, Vec::new()));
        own.push((entry, exported));
    }
    owners.into_values().collect()
}
