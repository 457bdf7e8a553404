//! One bit a cell.
//!
//! The field is cut into eight horizontal bands and folded, one band into each bit of a byte.
//! A cell's neighbours are then the same bit of the bytes around it: the walkthrough's shifted
//! slices still work, on eight fields at once. Only `+` must go, since it carries from bit to bit;
//! `circuit` adds with logic gates instead.
//!
//! Read `circuit` first, then `sweep`, the inner loop. `pass` keeps that loop in cache, `panel`
//! gives each thread its own columns, and `plan` chooses the sizes.

mod buffer;
mod circuit;
mod fold;
mod panel;
mod pass;
pub mod plan;
mod sweep;
mod team;
#[cfg(test)]
mod tests;

use std::sync::Mutex;

use ndarray::{ArrayViewMut2, Axis};

use super::Progress;
use buffer::Buffer;
use panel::Panel;
use plan::{HALO, Plan};
use team::Team;

pub fn evolve(cells: ArrayViewMut2<u8>, k: usize, plan: &Plan, progress: Progress) {
    let team = Team::of(plan.threads);
    team.lead(|| run(cells, k, plan, progress, &team));
}

fn run(mut cells: ArrayViewMut2<u8>, k: usize, plan: &Plan, progress: Progress, team: &Team) {
    let indices = (0..plan.panels.len()).collect();
    let mut panels = team.each(indices, |index| Panel::new(plan, index, cells.view()));
    // A second buffer for each thread, not each panel, halves the memory and its traffic.
    let spares: Vec<_> = (0..plan.threads).map(|_| Mutex::new(Buffer::new(plan))).collect();
    let mut done = 0;
    while done < k {
        for right in 1..panels.len() {
            let (before, after) = panels.split_at_mut(right);
            before[right - 1].trade_edges(&mut after[0]);
        }
        let generations = plan.depth.min(k - done);
        team.each(panels.iter_mut().collect(), |panel| {
            let thread = team.member();
            panel.advance(generations, &mut spares[thread].lock().expect("no pass has panicked"));
        });
        done += generations;
        progress(done);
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
