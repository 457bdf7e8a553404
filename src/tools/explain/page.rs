//! The page for one generation of `slices`.

use ndarray::{Array2, s};
use veclife_common::page::{Block, Page, Panel, Tile, Tone, heading, prose};
use veclife_common::wording::counted;

use super::{Explanation, View};
use crate::tools::window::Cell;
use crate::tools::window::window_note;

pub fn page(shown: &Explanation, generation: usize) -> Page {
    let (h, w) = shown.window.field;
    Page {
        title: format!("Generation {generation} of a {h}x{w} field, by the eight slices"),
        columns: vec![padding(shown), views(shown), sum_and_rule(shown)],
    }
}

/// Where the followed cell is in the arrays that have the window's shape.
fn followed(shown: &Explanation) -> Option<Cell> {
    shown.followed.map(|cell| shown.window.locate(cell))
}

/// A part of `padded` that starts at `corner` of the window, with the border drawn apart.
fn part_of_padded(shown: &Explanation, labels: &[&str], cells: &Array2<u8>, corner: Cell) -> Panel {
    let (h, w) = shown.window.field;
    let (top, left) = (shown.window.rows.start + corner.0, shown.window.columns.start + corner.1);
    let mut panel = Panel::new(labels, cells, Tone::Live);
    for ((r, c), tile) in panel.tiles.indexed_iter_mut() {
        if [0, h + 1].contains(&(top + r)) || [0, w + 1].contains(&(left + c)) {
            *tile = Tile { symbol: '-', tone: Tone::Border, marked: false };
        }
    }
    panel
}

fn padding(shown: &Explanation) -> Vec<Block> {
    let padded = part_of_padded(shown, &["padded"], &shown.padded, (0, 0));
    let mut blocks = vec![
        heading("1. The padded field"),
        prose(
            "Live cells are 1. Dead cells are 0, and so is the border, which gives every \
             cell eight neighbours.",
        ),
        Block::Legend("1 live   . dead   - border"),
    ];
    blocks.extend(window_note(&shown.window));
    if let Some((r, c)) = shown.followed {
        blocks.push(prose(format!("Cell {r},{c} is marked: padded[{}, {}].", r + 1, c + 1)));
    }
    blocks.push(Block::Panels(vec![padded.marking(followed(shown).map(|(r, c)| (r + 1, c + 1)))]));
    blocks
}

fn views(shown: &Explanation) -> Vec<Block> {
    let panel = |view: &View| {
        let (numpy, rust) = (format!("padded[{}]", view.numpy()), format!("s![{}]", view.rust));
        part_of_padded(shown, &[view.direction, &numpy, &rust], &view.cells, view.corner)
            .marking(followed(shown))
    };
    let mut panels: Vec<Panel> = shown.views.iter().map(panel).collect();
    let alive = shown.padded.slice(s![1..-1, 1..-1]).to_owned();
    let labels = ["alive (not added)", "padded[1:-1, 1:-1]", "s![1..-1, 1..-1]"];
    panels.insert(4, Panel::new(&labels, &alive, Tone::Live).marking(followed(shown)));

    let mut blocks = vec![
        heading("2. Eight shifted views"),
        prose(
            "Each has the field's shape and holds, at every cell, that cell's neighbour in \
             one direction. None is a copy. In Rust, write padded.slice(s![...]).",
        ),
    ];
    while !panels.is_empty() {
        blocks.push(Block::Panels(panels.drain(..3).collect()));
    }
    blocks
}

fn sum_and_rule(shown: &Explanation) -> Vec<Block> {
    let panel = |label, values, tone| Panel::new(&[label], values, tone).marking(followed(shown));
    let at_cell = |note: &dyn Fn(Cell) -> String| followed(shown).map(|cell| prose(note(cell)));
    let [before, after] = shown.populations;

    let mut blocks = vec![
        heading("3. Their sum: each cell's live neighbours"),
        Block::Panels(vec![panel("n", &shown.n, Tone::Count)]),
    ];
    blocks.extend(at_cell(&|cell| {
        let terms = shown.views.each_ref().map(|view| view.cells[cell].to_string());
        format!("Marked: {} = {}.", terms.join(" + "), shown.n[cell])
    }));
    blocks.extend([
        heading("4. The two masks"),
        Block::Panels(vec![
            panel("n == 3", &shown.three, Tone::Live),
            panel("(n == 2) & (alive == 1)", &shown.two_and_alive, Tone::Live),
        ]),
        heading("5. The new field: one mask or the other"),
        Block::Panels(vec![panel("alive", &shown.next, Tone::Live)]),
    ]);
    blocks.extend(at_cell(&|cell| {
        let (was, is) = (shown.padded[[cell.0 + 1, cell.1 + 1]], shown.next[cell]);
        format!(
            "Marked: {} | {} = {is}. With {} it {}.",
            shown.three[cell],
            shown.two_and_alive[cell],
            counted(shown.n[cell].into(), "neighbour"),
            super::trace::fate(was | is << 1)
        )
    }));
    blocks.push(prose(format!("The population goes from {before} to {after}.")));
    blocks
}
