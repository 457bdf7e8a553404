//! The page for one generation of `in-place`.

use veclife_common::page::{Block, Page, Panel, Tone, heading, prose};
use veclife_common::wording::counted;

use super::trace::{Trace, Visit, fate};
use crate::tools::window::window_note;

fn state(bit: u8) -> &'static str {
    if bit & 1 == 1 { "live" } else { "dead" }
}

pub fn page(trace: &Trace, generation: usize) -> Page {
    let (h, w) = trace.window.field;
    let followed = trace.followed.map(|cell| trace.window.locate(cell));
    let panel = |label, values, tone| {
        Block::Panels(vec![Panel::new(&[label], values, tone).marking(followed)])
    };
    let legend = (0..4).map(|code| {
        format!("{code} = {code:02b}  {} -> {}  {}", state(code), state(code >> 1), fate(code))
    });
    let mut start = vec![
        heading("1. Two bits a cell"),
        prose("Bit 0 is the state now, and bit 1 the state next."),
        Block::Code(legend.collect()),
    ];
    start.extend(window_note(&trace.window));
    start.extend([Block::Legend("A dot is 0."), panel("board", &trace.before, Tone::Live)]);
    let visits = vec![
        heading("2. Visit each cell"),
        prose("Count the neighbours with & 1, and set bit 1 if the cell will live."),
        Block::Code(table(trace)),
    ];
    let end = vec![
        heading("3. The encoded board"),
        panel("board", &trace.encoded, Tone::Count),
        heading("4. The final shift"),
        panel("board >>= 1", &trace.after, Tone::Live),
    ];
    Page {
        title: format!("Generation {generation} of a {h}x{w} field, in place"),
        columns: vec![start, visits, end],
    }
}

fn table(trace: &Trace) -> Vec<String> {
    let mut lines = vec!["cell        now   neighbours  decision    code".to_string()];
    for &Visit { cell: (r, c), left_out_before, neighbours, code } in &trace.visits {
        if left_out_before > 0 {
            lines.push(format!("... {} left out ...", counted(left_out_before, "cell")));
        }
        let (cell, now, fate) = (format!("{r},{c}"), state(code), fate(code));
        let mark = if trace.followed == Some((r, c)) { "  <-" } else { "" };
        lines.push(format!("{cell:11} {now}  {neighbours:<10}  {fate:10}  {code}{mark}"));
    }
    lines
}
