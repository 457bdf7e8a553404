//! The words that only a user's own loop needs.

use veclife_common::page::{Block, Page, heading, prose};
use veclife_common::wording::{counted, printable};
use veclife_system::execution::Ending;

use super::numbers::rough;
use super::page;
use crate::check::finding::{Difference, Evidence};
use crate::check::own::Unusable;
use crate::protocol::Line;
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

/// `sizes` has n, and the time of each line there.
pub fn profile(function: &str, source: &Source, sizes: &[(usize, Vec<Line>)]) -> Page {
    let mut heaviest = sizes.last().map_or(Vec::new(), |(_, lines)| lines.clone());
    heaviest.sort_by(|a, b| b.seconds.total_cmp(&a.seconds));
    let header: String = sizes.iter().map(|(n, _)| format!("{:>16}", format!("n = {n}"))).collect();
    let mut rows =
        vec![format!("    {header}"), format!("line{}", "     turns  time".repeat(sizes.len()))];
    for &Line { number, .. } in heaviest.iter().take(MOST_LINES) {
        let cell = |(_, lines): &(usize, Vec<Line>)| {
            let total: f64 = lines.iter().map(|line| line.seconds).sum();
            let line = lines.iter().find(|line| line.number == number);
            let (turns, seconds) = line.map_or((0, 0.0), |line| (line.turns, line.seconds));
            format!("{turns:10} {:4.0}%", 100.0 * seconds / total)
        };
        let text = source.line(number).unwrap_or_default().trim();
        let cut = text
            .char_indices()
            .nth(36)
            .map_or(text.into(), |(end, _)| format!("{}...", &text[..end]));
        rows.push(format!(
            "{:4}{}  {}",
            source.locate(number).1,
            sizes.iter().map(cell).collect::<String>(),
            printable(&cut)
        ));
    }
    let grows = |line: &&Line| {
        sizes[0].1.iter().all(|old| old.number != line.number || old.turns < line.turns)
    };
    let advice = match heaviest.iter().find(grows).filter(|_| sizes.len() > 1) {
        Some(line) => format!(
            "Start with {}: of the lines that Python repeats more often as n grows, it takes \
             the most time. Do it for all values at once, and give the new version as a candidate.",
            source.place(line.number)
        ),
        None => "Python repeats none of your lines more often at the larger size.".into(),
    };
    page(
        format!("Where the time of {} goes", printable(function)),
        vec![Block::Code(rows), prose(advice)],
    )
}
