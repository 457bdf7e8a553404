//! The page that sets a mistake beside the right answer, and the list of mistakes.

use veclife_common::named::Named;
use veclife_common::page::{Block, Page, Panel, Tone, heading, prose};
use veclife_common::wording::counted;
use veclife_common::wording::symbol;
use veclife_mistakes::Mistake;

use super::{Comparison, Difference};
use crate::tools::window::window_note;

pub fn list() -> String {
    let line = |mistake: &Mistake| format!("  {mistake:22} {}\n", mistake.summary());
    let lines: String = Mistake::VARIANTS.iter().map(line).collect();
    format!("Run one with `veclife mistake NAME`:\n\n{lines}")
}

pub fn page(comparison: &Comparison) -> Page {
    let Comparison { mistake, size: (h, w), answers: [right, wrong], .. } = *comparison;
    let span = counted(comparison.generations, "generation");
    let mut blocks = match &comparison.first_difference {
        Some(difference) => first_difference(mistake, difference),
        None => vec![prose(format!(
            "Nothing differs on this field within {span}. Try a larger -k, or leave the input \
             out to get a field that shows the mistake."
        ))],
    };
    blocks.extend([
        prose(format!(
            "After {span} of this {h}x{w} field the answer is {right}, and {mistake} gives {wrong}."
        )),
        heading("Cause"),
        prose(mistake.cause()),
        heading("Cure"),
        prose(mistake.cure()),
    ]);
    Page { title: format!("{mistake}: {}", mistake.summary()), columns: vec![blocks] }
}

fn first_difference(mistake: Mistake, difference: &Difference) -> Vec<Block> {
    let Difference { generation, differing_cells, fields, answers, .. } = difference;
    let differing = || {
        ndarray::indices(fields[0].dim())
            .into_iter()
            .filter(|&cell| fields[0][cell] != fields[1][cell])
    };
    let panel = |name: &str, side: usize| {
        let label = format!("{name}: {} alive", answers[side]);
        let mut panel = Panel::new(&[&label], &fields[side], Tone::Live).marking(differing());
        panel.tiles.zip_mut_with(&fields[side], |tile, &cell| tile.symbol = symbol(cell));
        panel
    };
    let what = match differing_cells {
        0 => "in the count alone: the fields are the same".into(),
        &count => format!("in {}, marked [ ]", counted(count, "cell")),
    };
    let mut blocks =
        vec![prose(format!("Generation {generation} is the first that differs, {what}."))];
    blocks.extend(window_note(&difference.window));
    blocks.push(Block::Panels(vec![panel("right", 0), panel(&mistake.to_string(), 1)]));
    blocks
}
