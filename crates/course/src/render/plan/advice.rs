//! What to write in the place of a loop.

use super::{code_span, join};
use crate::protocol::plan::{Clash, Detour, Doubt, Kind, Loop, Total, TotalKind, Way};

pub fn advice(found: &Loop) -> String {
    let main = match &found.kind {
        _ if found.has_text && found.can_go() => {
            return "But its items are text, and with text numpy is often no faster than Python. So it \
                    is reasonable to leave it. Any work on numbers can be done after it, on an array."
                .into();
        }
        Kind::Independent { clash, .. } => for_an_axis(clash.as_ref()),
        Kind::Reduction | Kind::Scan | Kind::Scatter => for_totals(&found.totals, false),
        Kind::Sequential { tie, detour, changes_nothing, mixes_old_and_new, .. } => {
            let own = for_a_sequence(
                &code_span(&tie.text),
                detour.as_ref(),
                *changes_nothing,
                *mixes_old_and_new,
            );
            let others = detour.as_ref().filter(|_| !found.totals.is_empty());
            return join([own].into_iter().chain(others.map(|_| for_totals(&found.totals, true))));
        }
        Kind::Unknown { doubt: Doubt::Unfollowed { .. } } => {
            return "If it draws random numbers, draw them all before the loop. Otherwise keep what it \
                    changes in arrays, lists or dicts, and ask for a new plan."
                .into();
        }
        Kind::Unknown { .. } => {
            return "An input on which that happens would show its kind.".into();
        }
    };
    let more = [
        (found.has_records, "First put each field of its items into an array of its own."),
        (
            found.has_if,
            "An `if` becomes a mask, or `np.where`. That computes both sides, so each must be valid everywhere.",
        ),
        (
            found.is_ragged && found.outer.is_some(),
            "Its number of turns varies. To remove the loop around it too, use a mask, or join all \
             its items with `np.concatenate`; `np.repeat` then gives each item its outer turn.",
        ),
        (
            found.exit.is_some(),
            "To end early, compute every turn. Then `any` says whether one stops, and `argmax` which is the first.",
        ),
    ];
    let more = more.into_iter().filter(|&(applies, _)| applies).map(|(_, words)| words.into());
    let counter = found.counter.as_deref().map(code_span);
    let counter = counter.map(|name| format!("`np.arange` gives all the values of {name}."));
    let total =
        found.reduced_by.as_ref().map(|name| format!("Then use numpy's `{name}` along that axis."));
    join([main].into_iter().chain(counter).chain(total).chain(more))
}

fn for_an_axis(clash: Option<&Clash>) -> String {
    let order = match clash {
        None => "",
        Some(Clash { was_read: true, .. }) => {
            " Read all the old values before you write any, from a copy if you need one."
        }
        Some(_) => {
            " If that array only holds a turn's own work, give it an axis too. If it is a result, \
             only the last write counts."
        }
    };
    format!(
        "Do all turns at once, as one axis of an array: use slices, broadcasting and numpy's functions.{order}"
    )
}

fn for_totals(totals: &[Total], has_other_work: bool) -> String {
    let each = totals.iter().map(|total| match totals {
        [_] if !has_other_work => format!("Then {}", for_a_total(total)),
        _ => format!("For {}, {}", name_of(total), for_a_total(total)),
    });
    let start = "Remember the value that a total starts with.".into();
    let has = |kind| totals.iter().any(|total| total.kind == kind);
    let notes = [
        (
            TotalKind::Scan,
            "If a line needs the value from before its turn, shift that array by one.",
        ),
        (
            TotalKind::Scatter,
            "If the places are not small whole numbers, `np.unique(keys, return_inverse=True)` gives each a number. Do that for each part of a tuple by itself. For text, that may be slower than a dict.",
        ),
    ];
    let notes = notes.into_iter().filter(|&(kind, _)| has(kind)).map(|(_, words)| words.into());
    join(
        ["Compute the values of all turns as one array.".into()]
            .into_iter()
            .chain(each)
            .chain([start])
            .chain(notes),
    )
}

/// `sums` for `sums[3]`.
fn name_of(total: &Total) -> String {
    code_span(total.tie.text.split('[').next().unwrap_or_default())
}

fn for_a_total(&Total { kind, way, keeps_its_place, .. }: &Total) -> String {
    let ufunc = match way {
        Way::Sum | Way::Join => "np.add",
        Way::Product => "np.multiply",
        Way::Least | Way::First => "np.minimum",
        Way::Greatest => "np.maximum",
        Way::Any => "np.bitwise_or",
        Way::All => "np.bitwise_and",
        Way::Flip => "np.bitwise_xor",
    };
    let along = |method| format!("use `{method}` along that axis.");
    let so_far = |function: &str| format!("`{function}` gives the result after every turn.");
    match (kind, way) {
        (TotalKind::Reduction, Way::Sum) => along("sum"),
        (TotalKind::Reduction, Way::Product) => along("prod"),
        (TotalKind::Reduction, Way::Least) => along(if keeps_its_place { "argmin" } else { "min" }),
        (TotalKind::Reduction, Way::Greatest) => along(if keeps_its_place { "argmax" } else { "max" }),
        (TotalKind::Reduction, Way::Any | Way::All | Way::Flip) => along(&format!("{ufunc}.reduce")),
        (TotalKind::Reduction, Way::First) => "use `any` and `argmax` on a mask of the matches.".into(),
        (TotalKind::Reduction, Way::Join) => "join it to what was there before, in one step.".into(),
        (TotalKind::Scan, Way::Sum) => so_far("np.cumsum"),
        (TotalKind::Scan, Way::Product) => so_far("np.cumprod"),
        (TotalKind::Scan, Way::Join) => "each total is a first part of that array.".into(),
        (TotalKind::Scan, Way::First) => "`argmax` on a mask finds the first match.".into(),
        (TotalKind::Scan, _) => so_far(&format!("{ufunc}.accumulate")),
        (TotalKind::Scatter, Way::Sum) => "use `np.bincount(places, values, minlength=len(totals))` or `np.add.at(totals, places, values)`.".into(),
        (TotalKind::Scatter, Way::Join) => {
            "sort it by the keys, with a stable `np.argsort`, to get each group in one piece. For a \
             sum or a count of each group, `np.bincount` needs no lists."
                .into()
        }
        (TotalKind::Scatter, _) => format!("use `{ufunc}.at(totals, places, values)`."),
    }
}

fn for_a_sequence(
    name: &str,
    detour: Option<&Detour>,
    changes_nothing: bool,
    mixes_old_and_new: bool,
) -> String {
    let opening = match detour {
        Some(_) => "So it cannot become a plain axis, but there is another way.",
        None => "So, as it is written, it stays a loop.",
    };
    let more = match detour {
        Some(Detour::Shift) => format!(
            "{name} needs no turn before the one that wrote it. So compute it for all turns first, \
             and then use a shifted slice of it."
        ),
        Some(Detour::Fill) => format!(
            "{name} only passes on the last value that was set. To find that for every turn, use \
             `np.maximum.accumulate` on the positions of the turns that set one. Before the first, the starting value holds."
        ),
        Some(Detour::Restart) => format!(
            "{name} is still only a sum. Take its `np.cumsum`, and subtract the value at the last reset. \
             To find that, use `np.maximum.accumulate` on the positions of the resets. Before the first reset, subtract nothing."
        ),
        None if changes_nothing => {
            "If such a write can never change one, the loop can be an axis.".into()
        }
        None if mixes_old_and_new => {
            "It also reads cells that only a later turn writes, so it mixes new values with old \
             ones. If every turn should see only old values, that is a mistake: read from a copy, \
             and ask for a new plan."
                .into()
        }
        None => String::new(),
    };
    join([opening.into(), more])
}
