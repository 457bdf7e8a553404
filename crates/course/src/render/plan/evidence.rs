//! What was seen of a loop, in the names of its own code.

use veclife_common::wording::counted;

use super::{code_span, join};
use crate::protocol::plan::{Clash, Code, Doubt, Kind, Loop, Meeting, Total, TotalKind, Way};
use crate::source::Source;

pub fn evidence(found: &Loop, source: &Source) -> String {
    let words = Words { source };
    let mut sentences = Vec::new();
    match &found.kind {
        Kind::Independent { clash, update } => {
            let counter = found.counter.as_deref().map(code_span);
            let apart = counter.map(|name| format!(", apart from the counter {name}"));
            sentences
                .push(format!("No turn reads what another wrote{}.", apart.unwrap_or_default()));
            sentences.extend(clash.as_ref().map(|clash| words.clash(clash)));
            sentences.extend(update.as_ref().map(|code| {
                format!(
                    "The data chooses the place of {}. If two turns can choose the same one, this is a scatter.",
                    words.code(code)
                )
            }));
        }
        Kind::Sequential { tie, used_at, restart, changes_nothing, .. } => {
            let reason = match (restart, used_at) {
                (Some(code), _) => format!("That total is reset {}.", words.on(code.line)),
                (_, Some(code)) => {
                    format!(
                        "There are several totals, and their values in between are used {}.",
                        words.on(code.line)
                    )
                }
                _ if *changes_nothing => {
                    "On these inputs such a write never changed a value.".into()
                }
                _ => String::new(),
            };
            sentences.extend([words.tie(tie), reason]);
        }
        Kind::Unknown { doubt } => sentences.push(words.doubt(doubt)),
        _ => {}
    }
    sentences.extend(found.totals.iter().map(|total| words.total(total)));
    sentences.extend(
        found.exit.as_ref().map(|exit| format!("The {} can end it early.", words.code(exit))),
    );
    join(sentences)
}

struct Words<'a> {
    source: &'a Source,
}

impl Words<'_> {
    /// Such as "on line 7".
    fn on(&self, line: Option<usize>) -> String {
        line.map_or("in another file".into(), |line| format!("on {}", self.source.place(line)))
    }

    fn code(&self, Code { line, text }: &Code) -> String {
        format!("{} {}", code_span(text), self.on(*line))
    }

    fn meeting(&self, Meeting { text, earlier, later }: &Meeting, does: &str, did: &str) -> String {
        let [(earlier, earlier_place), (later, later_place)] =
            [earlier, later].map(|visit| (&visit.turn, self.on(visit.line)));
        let cell = code_span(text);
        format!("{later} {does} {cell} {later_place}, which turn {earlier} {did} {earlier_place}.")
    }

    fn tie(&self, tie: &Meeting) -> String {
        format!("Turn {}", self.meeting(tie, "reads", "wrote"))
    }

    fn clash(&self, Clash { meeting, was_read }: &Clash) -> String {
        format!(
            "But turn {}",
            self.meeting(meeting, "writes", if *was_read { "read" } else { "wrote" })
        )
    }

    fn total(&self, Total { kind, tie, way, keeps_its_place, used_at }: &Total) -> String {
        let doing = match way {
            Way::Sum => "add to it",
            Way::Product => "multiply it",
            Way::Least => "keep the least value",
            Way::Greatest => "keep the greatest value",
            Way::Any => "join values to it with `or` or `|`",
            Way::All => "join values to it with `and` or `&`",
            Way::Flip => "flip it, with `not` or `^`",
            Way::Join => "add values to its end",
            Way::First => "keep the first match",
        };
        let rest = match (kind, used_at) {
            (TotalKind::Reduction, _) if *keeps_its_place && *way != Way::First => {
                " or its place".into()
            }
            (TotalKind::Reduction, _) => String::new(),
            (TotalKind::Scatter, _) => ", but the place changes from turn to turn".into(),
            (TotalKind::Scan, None) => ", and each leaves it in a new place".into(),
            (TotalKind::Scan, Some(code)) => {
                format!(
                    ", but the values in between are needed too, for the work {}",
                    self.on(code.line)
                )
            }
        };
        format!("{} The turns only {doing}{rest}.", self.tie(tie))
    }

    fn doubt(&self, doubt: &Doubt) -> String {
        match doubt {
            Doubt::Unfollowed { code } => {
                format!("{} may change something that we cannot follow.", self.code(code))
            }
            Doubt::OneTurn => {
                "It never had two turns, so nothing shows how they depend on each other.".into()
            }
            Doubt::NeverRan { code } => format!(
                "{} never ran. If it does, one turn may read what another wrote.",
                self.code(code)
            ),
            Doubt::RareUpdate { code } => {
                format!(
                    "Any turn could update {}, but no two turns of one run did.",
                    self.code(code)
                )
            }
            Doubt::Lag { code, turns } => format!(
                "{} could read what the loop wrote {} before, but on these inputs it never did.",
                self.code(code),
                counted(*turns, "turn")
            ),
        }
    }
}
