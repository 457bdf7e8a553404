//! The words that only a user's own loop needs.

use veclife_common::page::{Block, heading, prose};
use veclife_common::wording::{counted, printable};
use veclife_system::execution::Ending;

use super::numbers::rough;
use crate::check::finding::{Difference, Evidence};
use crate::check::own::Unusable;
use crate::source::Source;

const MOST_LINES: usize = 6;

/// Why the loop in a file cannot be compared with anything.
pub fn unusable(source: &Source, why: Unusable) -> String {
    let file = source.name();
    match why {
        Unusable::NoInputs(names) => {
            let lines: String = names
                .iter()
                .map(|name| format!("    {} = rng.random(n)\n", printable(name)))
                .collect();
            format!(
                "{file} has no function `inputs`, which makes the loop's arguments for a size n. \
                 Import one from another file, or start from this one:\n\ndef inputs(n, rng):\n    # rng is a numpy Generator. Others: \
                 rng.random((n, n + 1)), rng.integers(0, 9, n), 0.5\n{lines}    return ({}{})",
                printable(&names.join(", ")),
                if names.len() == 1 { "," } else { "" }
            )
        }
        Unusable::Fails(problem, n) => {
            let place = problem.line.map_or(file, |line| source.reference(line));
            let size = n.map(|n| format!(" (This was with n = {n}.)")).unwrap_or_default();
            format!("{place}: {}{size}", printable(&problem.message.replace('\n', " ")))
        }
        Unusable::Ended(ending, n) => {
            let who = match n {
                Some(n) => format!("for n = {n}, the loop or `inputs`"),
                None => {
                    "before the loop was called, the imports and constants that it needs".into()
                }
            };
            format!("{file}: {who} {}", passed_limit(&ending))
        }
        Unusable::Trouble(message) => message,
    }
}

fn passed_limit(ending: &Ending) -> String {
    match ending {
        Ending::OutOfTime => "ran past the time limit".into(),
        Ending::OutOfMemory => "used too much memory".into(),
        Ending::Flooded => "printed too much".into(),
        Ending::Exited => "ended the whole program".into(),
        Ending::Crashed(how) | Ending::NotStarted(how) => format!("crashed ({how})"),
    }
}

/// What an `ok` rests on. Only the owner of the loop can act on its gaps, so a student sees none.
pub fn evidence(evidence: &Evidence, with_gaps: bool) -> Vec<Block> {
    let &Evidence { different_inputs, sizes, largest_difference, .. } = evidence;
    let inputs = match different_inputs {
        1 => "only one input".into(),
        several => format!("{several} different inputs"),
    };
    let sizes = match sizes {
        None => "your example. Other values or shapes may still show a mistake".into(),
        Some([first, last]) if first == last => format!("with n = {first}"),
        Some([first, last]) => format!("with n from {first} to {last}"),
    };
    let mut text = format!("It gave the loop's answers for {inputs}, {sizes}. ");
    text += &match largest_difference {
        Difference { absolute: 0.0, .. } => "There was no difference at all.".into(),
        Difference { absolute, relative: 0.0 } => {
            format!("The largest difference was {}.", rough(absolute))
        }
        Difference { absolute, relative } => {
            let [absolute, relative] = [absolute, relative].map(rough);
            format!(
                "The largest difference was {absolute}, and the largest relative one {relative}."
            )
        }
    };
    if evidence.loop_magnifies_rounding {
        text += " The loop itself magnifies rounding: its own answers move about that much when its \
                 floats are moved in their last digit.";
    }
    let mut blocks = vec![prose(text)];
    let gaps = if with_gaps { gaps(evidence) } else { Vec::new() };
    if !gaps.is_empty() {
        blocks.push(heading("What this does not show"));
    }
    blocks.into_iter().chain(gaps).collect()
}

fn gaps(evidence: &Evidence) -> Vec<Block> {
    let warnings = [
        (
            evidence.is_the_loop,
            "The candidate is the loop itself, so its answers had to be the same.",
        ),
        (
            evidence.inputs_ignore_n,
            "The inputs never change with n, so no other size was tried. Let `inputs` use n.",
        ),
        (
            evidence.answers_are_all_alike,
            "Every answer of the loop is the same, so a function that ignores its inputs could pass too. \
             Let `inputs` make other values.",
        ),
    ];
    let mut blocks = Vec::from_iter(
        warnings.into_iter().filter(|&(is_so, _)| is_so).map(|(_, words)| prose(words)),
    );
    if let Some(n) = evidence.loop_fails_at {
        blocks.push(prose(format!(
            "The loop or `inputs` fails for n = {n}, so no larger n was tried."
        )));
    }
    if let Some((n, ending)) = &evidence.stopped_at {
        blocks.push(prose(format!(
            "For n = {n} your function {}, so no larger n was tried.",
            passed_limit(ending)
        )));
    }
    if !evidence.unreached.is_empty() {
        let branches = evidence.unreached.iter().take(MOST_LINES);
        let lines = branches.map(|(place, code)| format!("{place}: {}", printable(code)));
        let count = counted(evidence.unreached.len(), "place");
        blocks.push(prose(format!(
            "No input reached {count} in the loop, so a mistake about that code would not show."
        )));
        blocks.push(Block::Code(lines.collect()));
    }
    blocks
}
