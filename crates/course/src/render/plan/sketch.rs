//! One turn, drawn as the cells that it touched.

use ndarray::Array2;
use veclife_common::page::{Block, Panel, Tile, Tone, heading};
use veclife_common::text::WIDTH;

use super::cut;
use crate::check::plan::Plan;
use crate::protocol::plan::{Sketch, SketchedArray};
use crate::source::Source;

const LEGEND: &str = "r: read   w: written   b: both";
const LEGEND_WITH_TIES: &str =
    "r: read   w: written   b: both   E: read, and an earlier turn wrote it";

pub fn drawing(plan: &Plan, source: &Source) -> Vec<Block> {
    let has_sketch = |&position: &usize| plan.loops[position].sketch.is_some();
    let chosen =
        plan.first_step().filter(has_sketch).or_else(|| plan.heaviest(|at| has_sketch(&at)));
    let Some(found) = chosen.map(|position| &plan.loops[position]) else { return Vec::new() };
    let Some(Sketch { turn, arrays }) = &found.sketch else { return Vec::new() };
    let has_ties = arrays.iter().flat_map(|array| &array.rows).any(|row| row.contains('E'));
    vec![
        heading(&format!("Turn {turn} of {}, on a small input", source.place(found.line))),
        Block::Panels(arrays.iter().filter_map(panel).collect()),
        Block::Legend(if has_ties { LEGEND_WITH_TIES } else { LEGEND }),
    ]
}

fn panel(SketchedArray { name, rows }: &SketchedArray) -> Option<Panel> {
    let tile = |symbol| {
        let tone = match symbol {
            '.' => Tone::Dead,
            'w' | 'b' => Tone::Live,
            _ => Tone::Count,
        };
        Tile { symbol, tone, marked: symbol == 'E' }
    };
    let tiles = rows.iter().flat_map(|row| row.chars()).map(tile).collect();
    let tiles = Array2::from_shape_vec((rows.len(), rows.first()?.len()), tiles).ok()?;
    Some(Panel { labels: vec![cut(name, WIDTH / 4)], tiles })
}
