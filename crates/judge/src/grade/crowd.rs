//! Signs that what was taken for one student's work is that of several.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use super::canvas::is_certain;
use super::choice::{Choice, imported_as, named_after};
use super::litter::is_metadata;
use super::names::{Site, exported, is_number, name, original, stem, words};
use super::source::Source;
use super::task::Task;
use super::work::Program;

/// Words for the parts and versions of one work. Any other word may be the name of a student.
const USUAL_WORDS: &str = "\
    life game of conway gameoflife gol main solution solutions solver answer answers my mine \
    hw homework assignment exercise exercises ex task problem question q part step lab week \
    v version attempt try draft final old older new newer latest last first second third \
    before after original fixed copy backup bak archive kept submission resubmission \
    src source code lib bin app project script scripts notebook notebooks doc docs data init \
    test tests example examples demo bench benches benchmark plot plots extra bonus scratch \
    util utils helper helpers tools rule rules python py rust rs numpy ndarray \
    loop loops slices naive slow fast vectorised vectorized unzipped";

/// A large section shows its signs among its first students.
const MOST_COMPARED: usize = 30;

/// Two files or folders that lie side by side, and could each be a student's.
pub struct Crowd {
    pub labels: [String; 2],
    pub sign: Sign,
}

/// The weakest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    /// Both have code, and neither uses the other.
    UnrelatedCode,
    /// Both could be the answer to the same task.
    RivalFiles,
    RivalFolders,
}

/// A student's files, and what would be done with them.
pub struct Evidence<'a> {
    pub files: &'a [Program],
    pub sources: &'a [Source<'a>],
    pub tasks: &'a [Task],
    pub choices: &'a [Choice],
    /// With a teacher's own command, a file of any language may be code.
    pub has_own_command: bool,
}

/// A file, or a folder with all the code in it.
struct Piece<'a> {
    home: PathBuf,
    /// The words of its name that are not usual ones.
    owner: Vec<String>,
    files: Vec<&'a Program>,
}

impl Piece<'_> {
    fn is_folder(&self) -> bool {
        self.files.iter().any(|file| file.home != self.home)
    }

    fn label(&self) -> String {
        self.files.first().map(|file| file.label.clone()).unwrap_or_default()
    }
}

impl<'a> Evidence<'a> {
    fn code(&self) -> Vec<&'a Program> {
        match self.sources {
            [] if self.has_own_command => {
                self.files.iter().filter(|file| !is_metadata(&file.home)).collect()
            }
            sources => sources.iter().map(|source| source.file).collect(),
        }
    }

    fn is_used(&self, path: &Path) -> bool {
        let stem = stem(path);
        let (module, _) = original(&stem);
        let mut others = self.sources.iter().filter(|source| !source.file.home.starts_with(path));
        others.any(|source| source.imports(module))
    }

    /// Whether it is itself an export, with all its code named after several students.
    pub fn is_export(&self) -> bool {
        let owner = |file: &'a Program| {
            let entry = file.label.split('/').skip(1).find_map(|part| exported(part, false))?;
            // One student may have written `ex_1_1_a.py` and `ex_2_1_b.py`.
            let has_true_id = entry.site == Site::Moodle || is_certain(&entry);
            Some((entry.name, has_true_id.then_some(entry.id)))
        };
        let owners: Option<HashSet<_>> = self.code().into_iter().map(owner).collect();
        owners.is_some_and(|owners| owners.len() > 1)
    }

    /// Two files that nothing but their names joins.
    pub fn strangers(&self) -> Option<[String; 2]> {
        let mut strangers = self.files.iter().filter(|file| !self.has_a_place(file));
        Some([strangers.next()?.label.clone(), strangers.next()?.label.clone()])
    }

    /// Whether the other files explain why one student would hand in this one too.
    fn has_a_place(&self, file: &Program) -> bool {
        let others = || self.files.iter().filter(|other| other.path != file.path);
        let is_its_second_upload = |other: &Program| {
            let plain = imported_as(other);
            plain != stem(&other.home) && stem(&file.home).ends_with(&format!("_{plain}"))
        };
        let exercise_of = |file| {
            named_after(file, self.tasks).filter(|task| task.exercise().is_some()).map(Task::name)
        };
        let has_own_exercise = exercise_of(file)
            .is_some_and(|exercise| others().all(|other| exercise_of(other) != Some(exercise)));
        let mut other_code = self.sources.iter().filter(|source| source.file.path != file.path);
        has_own_exercise
            || others().any(is_its_second_upload)
            || self.is_used(&file.home)
            || is_metadata(&file.home)
            || other_code.any(|source| source.text().contains(&name(&file.home)))
    }

    /// The strongest sign of several students.
    pub fn crowd(&self) -> Option<Crowd> {
        let mut pieces = self.pieces();
        // A plain `life.py` at the top is the main file of one student.
        let is_main = |piece: &Piece| {
            !piece.is_folder() && piece.owner.is_empty() && !self.sources.is_empty()
        };
        let is_tried =
            |piece: &Piece| self.choices.iter().any(|choice| holds_a_choice(piece, choice));
        if pieces.iter().any(|piece| is_main(piece) && is_tried(piece)) {
            return None;
        }
        pieces.retain(|piece| !piece.owner.is_empty());
        pieces.truncate(MOST_COMPARED);
        pieces.retain(|piece| !self.is_used(&piece.home));
        let pairs =
            pieces.iter().flat_map(|first| pieces.iter().map(move |second| (first, second)));
        let crowds = pairs.filter(|(first, second)| first.home < second.home).filter_map(
            |(first, second)| {
                Some(Crowd {
                    sign: self.sign(first, second)?,
                    labels: [first.label(), second.label()],
                })
            },
        );
        crowds.rev().max_by_key(|crowd| crowd.sign)
    }

    fn sign(&self, first: &Piece, second: &Piece) -> Option<Sign> {
        if first.owner.starts_with(&second.owner) || second.owner.starts_with(&first.owner) {
            return None;
        }
        let are_folders = first.is_folder() && second.is_folder();
        let has_twin = |file: &&Program| {
            let is_package = stem(&file.home) == "__init__" || stem(&file.home) == "mod";
            !is_package && second.files.iter().any(|other| name(&other.home) == name(&file.home))
        };
        let are_rivals = first.files.iter().any(has_twin)
            || self
                .choices
                .iter()
                .any(|choice| holds_a_choice(first, choice) && holds_a_choice(second, choice));
        // The files of one student may answer different exercises, or be in a language of their own.
        let is_life = self.tasks.iter().all(|task| task.exercise().is_none());
        match (are_rivals, are_folders) {
            (true, true) => Some(Sign::RivalFolders),
            (true, false) => Some(Sign::RivalFiles),
            (false, _) if self.sources.is_empty() => None,
            (false, _) => (are_folders || is_life).then_some(Sign::UnrelatedCode),
        }
    }

    /// What lies in the innermost folder that holds all the code.
    fn pieces(&self) -> Vec<Piece<'a>> {
        let code = self.code();
        let holds_all = |folder: &&Path| code.iter().all(|file| file.home.starts_with(folder));
        let top = code.first().and_then(|first| first.home.ancestors().skip(1).find(holds_all));
        let mut pieces = BTreeMap::<PathBuf, Vec<&Program>>::new();
        for file in &code {
            let piece = file.home.ancestors().find(|piece| piece.parent() == top);
            pieces.entry(piece.unwrap_or(&file.home).into()).or_default().push(file);
        }
        let course = self.tasks.iter().flat_map(|task| task.whole_course());
        let names = course.flat_map(|task| [task.name(), task.function().unwrap_or_default()]);
        let mut usual: HashSet<String> = names.flat_map(words).collect();
        usual.extend(words(USUAL_WORDS));
        let piece = |(home, files): (PathBuf, Vec<&'a Program>)| {
            let is_file = files.iter().any(|file| file.home == home);
            let own_name = if is_file { stem(&home) } else { name(&home) };
            Piece { owner: unusual_words(&own_name, &usual), home, files }
        };
        pieces.into_iter().map(piece).collect()
    }
}

fn holds_a_choice(piece: &Piece, choice: &Choice) -> bool {
    choice.programs().iter().any(|program| program.home.starts_with(&piece.home))
}

/// A letter or a small number after a usual word belongs to it, as in `part_b` and `v2`.
fn unusual_words(name: &str, usual: &HashSet<String>) -> Vec<String> {
    let mut follows_usual = false;
    let mut words = words(name);
    words.retain(|word| {
        let is_counter = word.len() == 1 || (word.len() == 2 && is_number(word));
        let is_usual = usual.contains(word) || (follows_usual && is_counter);
        follows_usual = is_usual;
        !is_usual
    });
    words
}
