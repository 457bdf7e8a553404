//! For each kind of loop: what was seen, and what to write.

use super::code_span;
use crate::protocol::plan::{Clash, Code, Kind, Loop, Meeting, Way};
use crate::source::Source;

/// Such as "on line 7".
fn on(source: &Source, line: Option<usize>) -> String {
    line.map_or("in another file".into(), |line| format!("on {}", source.place(line)))
}

fn tie(source: &Source, Meeting { text, earlier, later }: &Meeting) -> String {
    format!(
        "Turn {} reads {} {}, which turn {} wrote {}.",
        later.turn,
        code_span(text),
        on(source, later.line),
        earlier.turn,
        on(source, earlier.line)
    )
}

fn clash(source: &Source, Clash { meeting, was_read }: &Clash) -> String {
    let Meeting { text, earlier, later } = meeting;
    format!(
        "But turn {} writes {} {}, which turn {} {} {}.",
        later.turn,
        code_span(text),
        on(source, later.line),
        earlier.turn,
        if *was_read { "read" } else { "wrote" },
        on(source, earlier.line)
    )
}

/// What the turns do, to follow "The turns only".
fn doing(way: Way) -> &'static str {
    match way {
        Way::Sum => "add to that total",
        Way::Product => "multiply that total",
        Way::Least => "keep the least value there",
        Way::Greatest => "keep the greatest value there",
        Way::Any => "join values to it with `or` or `|`",
        Way::All => "join values to it with `and` or `&`",
        Way::Join => "add to its end",
        Way::First => "let the first match write it",
    }
}

/// What was seen.
pub fn evidence(found: &Loop, source: &Source) -> String {
    let at = |code: &Code| on(source, code.line);
    let sentences = match &found.kind {
        Kind::Independent { clash: seen } => {
            let clash = seen.as_ref().map(|seen| clash(source, seen));
            vec!["No turn reads what another wrote.".into(), clash.unwrap_or_default()]
        }
        Kind::Reduction { tie: seen, way, keeps_its_place } => {
            let place = if *keeps_its_place && *way != Way::First { ", and its place" } else { "" };
            vec![tie(source, seen), format!("The turns only {}{place}.", doing(*way))]
        }
        Kind::Scan { tie: seen, way, used_at } => {
            let use_ = match used_at {
                Some(code) => format!("and it is also used on the way, {}", at(code)),
                None => "and each leaves it in a new place".into(),
            };
            vec![tie(source, seen), format!("The turns {}, {use_}.", doing(*way))]
        }
        Kind::Scatter { tie: seen, way } => vec![
            tie(source, seen),
            format!("The turns only {}, but each turn chooses which total.", doing(*way)),
        ],
        Kind::Sequential { tie: seen, used_at, restart, changes_nothing, .. } => {
            let reason = match (restart, used_at) {
                (Some(code), _) => {
                    format!("It is no plain total, since it is set anew {}.", at(code))
                }
                (_, Some(code)) => {
                    format!("Each of these totals is used on the way, {}.", at(code))
                }
                _ if *changes_nothing => {
                    "On these inputs such a write never changed a value.".into()
                }
                _ => String::new(),
            };
            vec![tie(source, seen), reason]
        }
        Kind::Unknown { unfollowed: Some(code) } => vec![format!(
            "{} {} may change something that we cannot follow.",
            code_span(&code.text),
            at(code)
        )],
        Kind::Unknown { unfollowed: None } => {
            vec!["It never had two turns, so nothing shows how they depend on each other.".into()]
        }
    };
    let exit = found.exit_line.map(|line| {
        let word = if source.line(line).is_some_and(|text| text.contains("break")) {
            "break"
        } else {
            "return"
        };
        format!("The `{word}` on {} can end it early.", source.place(line))
    });
    join(sentences.into_iter().chain(exit))
}

pub fn join(sentences: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(sentences.into_iter().filter(|sentence| !sentence.is_empty())).join(" ")
}

/// What to write in its place.
pub fn advice(found: &Loop) -> String {
    let main = match &found.kind {
        Kind::Independent { clash } => {
            let order = match clash {
                None => "",
                Some(Clash { was_read: true, .. }) => {
                    " Read all the old values before you write any, from a copy if you need one."
                }
                Some(_) => {
                    " If that is scratch space, give it an axis too. If not, the last write must win."
                }
            };
            format!("Make it an axis: work on whole arrays, with slices and broadcasting.{order}")
        }
        Kind::Reduction { way, keeps_its_place, .. } => format!(
            "Work out the values of all turns as one array, and use {} along that axis.",
            match (way, keeps_its_place) {
                (Way::Sum, _) => "`sum`",
                (Way::Product, _) => "`prod`",
                (Way::Least, false) => "`min`",
                (Way::Least, true) => "`argmin`",
                (Way::Greatest, false) => "`max`",
                (Way::Greatest, true) => "`argmax`",
                (Way::Any, _) => "`any`, or `np.bitwise_or.reduce` for bits,",
                (Way::All, _) => "`all`, or `np.bitwise_and.reduce` for bits,",
                (Way::Join, _) => "`np.concatenate` or `join` once",
                (Way::First, _) => "`any` and `argmax` on a mask of the matches,",
            }
        ),
        Kind::Scan { way, .. } => format!(
            "{} gives the total after every turn at once. Do the rest with that array.",
            match way {
                Way::Sum | Way::Join => "`np.cumsum`",
                Way::Product => "`np.cumprod`",
                Way::Least => "`np.minimum.accumulate`",
                Way::Greatest => "`np.maximum.accumulate`",
                Way::Any | Way::First => "`np.bitwise_or.accumulate`",
                Way::All => "`np.bitwise_and.accumulate`",
            }
        ),
        Kind::Scatter { way, .. } => format!(
            "Make one array of the places and one of the values, and use {}. For keys that are not \
             positions, `np.unique(keys, return_inverse=True)` numbers them first.",
            match way {
                Way::Sum | Way::Join => "`np.bincount` or `np.add.at`",
                Way::Product => "`np.multiply.at`",
                Way::Least | Way::First => "`np.minimum.at`",
                Way::Greatest => "`np.maximum.at`",
                Way::Any => "`np.bitwise_or.at`",
                Way::All => "`np.bitwise_and.at`",
            }
        ),
        Kind::Sequential { is_only_shifted: true, .. } => {
            return "As it is written, it must run in order. But that earlier result is handed on no \
                    further. So work it out for all turns first, and then use a shifted slice of it."
                .into();
        }
        Kind::Sequential { changes_nothing: true, .. } => {
            return "If it never can, no turn needs another, and the loop can be an axis. \
                    Otherwise it stays."
                .into();
        }
        Kind::Sequential { mixes_old_and_new: true, .. } => {
            return "So it stays a loop. It also reads cells that only a later turn writes, so it \
                    mixes new values with old ones. If every turn should see only old values, that \
                    is a mistake: read from a copy, and ask for a new plan."
                .into();
        }
        Kind::Sequential { .. } => return "So it stays a loop.".into(),
        Kind::Unknown { unfollowed: Some(_) } => {
            return "Keep that state in arrays, lists or dicts, or move it out of the loop.".into();
        }
        Kind::Unknown { .. } => return "Let `inputs` make an input on which it has more.".into(),
    };
    let is_a_record = matches!(
        found.kind,
        Kind::Reduction { way: Way::Least | Way::Greatest | Way::First, .. }
            | Kind::Scan { way: Way::Least | Way::Greatest, .. }
    );
    let mask =
        if found.has_if && !is_a_record { "An `if` becomes a mask, or `np.where`." } else { "" };
    let stop = match found.exit_line {
        Some(_) => {
            "To end early, work out every turn, and find the first that stops with `argmax`."
        }
        None => "",
    };
    join([main, mask.into(), stop.into()])
}
