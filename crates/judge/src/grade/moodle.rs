//! Whether the names in Moodle's export are those of groups.
//!
//! Moodle names a group's work as it names a participant's, but with the group's id, which is
//! someone else's in the grading worksheet. Older versions wrote `GROUP-MEMBER` with the member's id.

use std::collections::HashSet;

use super::names::{Exported, words};

const WORDS_FOR_GROUP: &str = "\
    group team pair lab project gruppe groupe grupo gruppo groep grupa grupp ryhmä группа \
    équipe equipe equipo";

pub enum Owners<'a> {
    Participants,
    Groups,
    /// Only a few names sound like a group, such as this one.
    Unclear(&'a str),
}

pub fn owners<'a>(entries: &[Exported<'a>]) -> Owners<'a> {
    // Only the default group has no id.
    if entries.iter().any(|entry| entry.id.is_empty()) {
        return Owners::Groups;
    }
    let owners: HashSet<_> = entries.iter().map(|entry| (entry.name, entry.id)).collect();
    let names = Vec::from_iter(owners.iter().map(|(name, _)| *name));
    let groups = Vec::from_iter(names.iter().copied().filter(|name| sounds_like_a_group(name)));
    match groups.iter().min() {
        None => Owners::Participants,
        Some(_) if names.iter().all(|name| is_group_and_member(name)) => Owners::Participants,
        Some(_) if 2 * groups.len() >= names.len() => Owners::Groups,
        Some(name) => Owners::Unclear(name),
    }
}

fn sounds_like_a_group(name: &str) -> bool {
    words(name).iter().any(|word| WORDS_FOR_GROUP.split(' ').any(|known| known == word))
}

/// A member has a first name and a last name, or is `Participant` in anonymous marking.
fn is_group_and_member(name: &str) -> bool {
    let is_member = |member: &str| {
        let is_name = member == "Participant" || member.contains(' ') || !member.is_ascii();
        is_name && member.starts_with(char::is_alphabetic) && !sounds_like_a_group(member)
    };
    name.split('-').skip(1).any(is_member)
}
