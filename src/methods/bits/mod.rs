//! One bit per cell, as in `words`, with five more ideas. `veclife why` measures each one.
//!
//! The field is cut into eight horizontal bands and folded, one band into each bit of a byte.
//! A cell's neighbours are then the same bit of the bytes around it: the walkthrough's shifted
//! slices still work, on eight fields at once. Only `+` must go, since it carries from bit to bit;
//! `circuit` adds with logic gates instead.
//!
//! Read `circuit` first, then `sweep`, the inner loop. `pass` keeps that loop in cache, `panel`
//! gives each thread its own columns, and `plan` chooses the sizes.

mod buffer;
pub mod circuit;
mod fold;
mod panel;
mod pass;
pub mod plan;
mod sweep;
mod team;
// These compile every kernel a second time, so they run only in `cargo test --profile checked`.
#[cfg(all(test, debug_assertions))]
mod tests;

use std::sync::Mutex;

use ndarray::{ArrayViewMut2, Axis};

use super::KeepGoing;
use buffer::Buffer;
use panel::Panel;
use plan::{HALO, Plan};
use team::Team;

/// Cell updates between two calls of `keep_going`: about a hundredth of a second.
const WORK_PER_REPORT: usize = 1 << 31;

pub fn evolve(mut cells: ArrayViewMut2<u8>, k: usize, plan: &Plan, keep_going: KeepGoing) {
    let team = Team::of(plan.threads);
    let indices = (0..plan.panels.len()).collect();
    let mut panels = team.each(indices, |index| Panel::new(plan, index, cells.view()));
    let spares: Vec<_> = (0..plan.threads).map(|_| Mutex::new(Buffer::new(plan))).collect();

    let per_report =
        (WORK_PER_REPORT / cells.len().max(1 << 16)).max(1).next_multiple_of(plan.depth);
    for done in (0..k).step_by(per_report) {
        let generations = per_report.min(k - done);
        team.lead(|| {
            for passed in (0..generations).step_by(plan.depth) {
                pass(&mut panels, plan.depth.min(generations - passed), &team, &spares);
            }
        });
        if !keep_going(done + generations) {
            break;
        }
    }

    let mut parts = Vec::new();
    for columns in plan.panels[1..].iter().rev() {
        let own;
        (cells, own) = cells.split_at(Axis(1), columns.start + HALO);
        parts.push(own);
    }
    parts.push(cells);
    team.each(panels.into_iter().rev().zip(parts).collect(), |(panel, own)| panel.unfold(own));
}

/// The panels trade their edges, and then each advances by itself.
fn pass(panels: &mut [Panel], generations: usize, team: &Team, spares: &[Mutex<Buffer>]) {
    for right in 1..panels.len() {
        let (before, after) = panels.split_at_mut(right);
        before[right - 1].trade_edges(&mut after[0]);
    }
    team.each(panels.iter_mut().collect(), |panel| {
        panel
            .advance(generations, &mut spares[team.member()].lock().expect("no pass has panicked"));
    });
}
