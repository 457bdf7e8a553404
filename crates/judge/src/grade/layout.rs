//! How the entries of a class are named. That is decided from all of them together.

use std::path::PathBuf;

use veclife_common::wording::quoted;

use super::canvas::{self, Doubt};
use super::moodle::{self, Owners};
use super::names::{self, Exported, Site};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Layout {
    /// Each file or folder is one student, whatever its name
    Plain,
    /// Each folder or zip is a section, which holds students
    Sections,
    /// Canvas's export
    Canvas,
    /// Moodle's export of participants
    Moodle,
    /// Moodle's export of groups, whose ids are not those of participants
    MoodleGroups,
}

pub struct Entry {
    pub path: PathBuf,
    pub name: String,
}

pub struct Naming<'a> {
    /// One for each entry. It is `None` for an entry that no site has named.
    pub exported: Vec<Option<Exported<'a>>>,
    pub has_moodle_groups: bool,
    pub doubt: Option<Doubt>,
}

impl Naming<'_> {
    /// A group may have any name, so the teacher is told what Moodle's ids are taken for.
    pub fn remark(&self) -> Option<&'static str> {
        let remark = match self.has_moodle_groups {
            true => "These are Moodle's groups. They are not participants, so `id` is empty.",
            false => "These are Moodle's participants. For groups, add --layout moodle-groups.",
        };
        self.exported.iter().flatten().any(|entry| entry.site == Site::Moodle).then_some(remark)
    }
}

/// An error says what is unclear, and which flag settles it.
pub fn read_names(entries: &[Entry], layout: Option<Layout>) -> Result<Naming<'_>, String> {
    let may_be = |wanted: &[Layout]| {
        layout.is_none_or(|given| given == Layout::Sections || wanted.contains(&given))
    };
    let may_be_moodle = may_be(&[Layout::Moodle, Layout::MoodleGroups]);
    let from_moodle: Vec<_> =
        entries.iter().map(|entry| names::moodle(&entry.name).filter(|_| may_be_moodle)).collect();
    let other_files = entries.iter().zip(&from_moodle).map(|(entry, moodle)| {
        let may_be_canvas = may_be(&[Layout::Canvas]) && moodle.is_none() && !entry.path.is_dir();
        if may_be_canvas { entry.name.as_str() } else { "" }
    });
    let from_canvas = canvas::read(&Vec::from_iter(other_files));

    let canvas_entries = Vec::from_iter(from_canvas.iter().flatten().copied());
    let others = entries.len() - canvas_entries.len();
    let doubt = canvas::doubt(&canvas_entries, others).filter(|_| layout != Some(Layout::Canvas));
    let moodle_entries = Vec::from_iter(from_moodle.iter().flatten().copied());
    let has_moodle_groups = match (layout, moodle::owners(&moodle_entries)) {
        (Some(Layout::MoodleGroups), _) => true,
        (Some(Layout::Moodle), _) | (_, Owners::Participants) => false,
        (_, Owners::Groups) => true,
        (_, Owners::Unclear(name)) => {
            return Err(format!(
                "{} sounds like a group, but most names do not, and a group's id is not a \
                 participant's. Add --layout moodle-groups if groups handed in, or else \
                 --layout moodle",
                quoted(name)
            ));
        }
    };

    // Names that only look like Canvas's are plain. If they would join files, those must decide.
    let is_joined = |entry: &Exported| {
        let same = |other: &&Exported| (other.name, other.id) == (entry.name, entry.id);
        canvas_entries.iter().filter(same).count() > 1
    };
    let is_plain = matches!(doubt, Some(Doubt::Minority | Doubt::OneIdTwoNames))
        && !canvas_entries.iter().any(is_joined);
    let both = from_moodle.into_iter().zip(from_canvas);
    let exported = both.map(|(moodle, canvas)| moodle.or(canvas.filter(|_| !is_plain))).collect();
    Ok(Naming { exported, has_moodle_groups, doubt })
}
