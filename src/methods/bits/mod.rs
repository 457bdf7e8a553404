//! One bit per cell, as in `words`, with five more ideas. `veclife why` shows each idea alone.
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

use std::sync::{Arc, Mutex};

use ndarray::{ArrayView2, ArrayViewMut2, Axis};

use super::KeepGoing;
use buffer::Buffer;
use panel::Panel;
use plan::{HALO, Plan};
use team::Team;

/// Cell updates between two calls of `keep_going`: about a hundredth of a second.
const WORK_PER_REPORT: usize = 1 << 31;

/// A field, folded.
pub struct Folded {
    plan: Arc<Plan>,
    team: Team,
    panels: Vec<Panel>,
    spares: Vec<Mutex<Buffer>>,
    generations_per_report: usize,
}

impl Folded {
    pub fn new(cells: ArrayView2<u8>, plan: Plan) -> Folded {
        let (team, plan) = (Team::of(plan.threads), Arc::new(plan));
        let indices = (0..plan.panels.len()).collect();
        let panels = team.each(indices, |index| Panel::new(&plan, index, cells));
        let spares = (0..plan.threads).map(|_| Mutex::new(Buffer::new(&plan))).collect();
        let generations_per_report =
            (WORK_PER_REPORT / cells.len().max(1 << 16)).max(1).next_multiple_of(plan.depth);
        Folded { plan, team, panels, spares, generations_per_report }
    }

    pub fn advance(&mut self, k: usize, keep_going: KeepGoing) {
        let Folded { plan, team, panels, spares, generations_per_report } = self;
        for done in (0..k).step_by(*generations_per_report) {
            let generations = (k - done).min(*generations_per_report);
            team.lead(|| {
                for passed in (0..generations).step_by(plan.depth) {
                    pass(panels, plan.depth.min(generations - passed), team, spares);
                }
            });
            if !keep_going(done + generations) {
                break;
            }
        }
    }

    pub fn unfold(&mut self, mut cells: ArrayViewMut2<u8>) {
        let mut parts = Vec::new();
        for columns in self.plan.panels[1..].iter().rev() {
            let own;
            (cells, own) = cells.split_at(Axis(1), columns.start + HALO);
            parts.push(own);
        }
        parts.push(cells);
        let panels = self.panels.iter_mut().rev().zip(parts).collect();
        self.team.each(panels, |(panel, own)| panel.unfold(own));
    }

    /// Shows every cell once, with its neighbours. The last pass was shorter than `HALO`.
    pub fn for_each_row(&mut self, visit: Visitor) {
        self.panels.iter_mut().for_each(|panel| panel.for_each_row(visit));
    }
}

/// Is given three folded rows with one more byte at each end, and the bits of the middle row's
/// bytes that are cells of the field.
pub type Visitor<'a> = &'a mut dyn FnMut([&[u8]; 3], u8);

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
