//! The table of times and memory as n grows, and what it shows.

use veclife_common::page::{Block, Page, prose};
use veclife_common::wording::printable;
use veclife_system::execution::Ending;

use super::numbers::{duration, memory, times};
use crate::check::own::scaling::{Curve, Lead, lead};
use crate::protocol::Failed;

const COLUMN: usize = 22;

/// `failures` has a function's label, and the n at which it failed.
pub fn table(
    curves: &[Curve],
    failures: &[(String, usize, Failed)],
    compared_up_to: usize,
) -> Page {
    let mut sizes = Vec::from_iter(curves.iter().flat_map(|curve| &curve.points).map(|&(n, _)| n));
    sizes.sort();
    sizes.dedup();
    let rows = [header(curves)].into_iter().chain(sizes.iter().map(|&n| row(n, curves)));
    let mut notes = leads(curves);
    notes.extend(failures.iter().map(|(label, n, failed)| failure(label, *n, failed)));
    if curves.len() > 1 && sizes.last() > Some(&compared_up_to) {
        notes.push(format!("Above n = {compared_up_to} the functions were only timed. To compare their answers there too, use --sizes."));
    }
    let blocks = [Block::Code(rows.collect())].into_iter().chain(notes.into_iter().map(prose));
    super::page("Time and peak memory as n grows".into(), blocks.collect())
}

fn failure(label: &str, n: usize, failed: &Failed) -> String {
    let cause = match failed {
        Failed::Raised(problem) => printable(problem.message.lines().next().unwrap_or_default()),
        Failed::Ended(Ending::OutOfTime) => "it ran past the time limit".into(),
        Failed::Ended(Ending::OutOfMemory) => "it used too much memory".into(),
        _ => "it ended the program".into(),
    };
    format!("At n = {n}, {label} could not be timed: {cause}")
}

fn header(curves: &[Curve]) -> String {
    let label = |curve: &Curve| {
        let extra = curve.label.chars().count().saturating_sub(COLUMN - 2);
        format!("{:>COLUMN$}", String::from_iter(curve.label.chars().skip(extra)))
    };
    format!("{:>8}{}", "n", curves.iter().map(label).collect::<String>())
}

fn row(n: usize, curves: &[Curve]) -> String {
    let cell = |curve: &Curve| match curve.at(n) {
        Some(cost) => format!("{:>12}{:>10}", duration(cost.seconds), memory(cost.bytes)),
        None => " ".repeat(COLUMN),
    };
    format!("{n:8}{}", curves.iter().map(cell).collect::<String>())
}

/// For each pair of functions, which is faster and since when.
fn leads(curves: &[Curve]) -> Vec<String> {
    let pairs = curves
        .iter()
        .enumerate()
        .flat_map(|(at, one)| curves[at + 1..].iter().map(move |other| lead(one, other)));
    let sentence = |lead: Lead| {
        let (faster, slower, n) = (&lead.faster.label, &lead.slower.label, lead.n);
        let speed =
            if lead.is_clear() { format!("{} times", times(lead.ratio)) } else { "about".into() };
        let since = lead.overtaken.filter(|_| lead.is_clear());
        let since =
            since.map(|[from, to]| format!(" It overtakes between n = {from} and n = {to}."));
        format!("At n = {n}, {faster} is {speed} as fast as {slower}.{}", since.unwrap_or_default())
    };
    pairs.flatten().map(sentence).collect()
}
