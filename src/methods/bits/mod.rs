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
#[cfg(test)]
mod tests;

use std::sync::Mutex;

use ndarray::{ArrayViewMut2, Axis};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use super::Progress;
use buffer::Buffer;
use panel::Panel;
use plan::{HALO, Plan};

pub fn evolve(cells: ArrayViewMut2<u8>, k: usize, plan: &Plan, progress: Progress) {
    // If the system has no threads to give, one does the same work.
    let pool =
        (plan.threads > 1).then(|| ThreadPoolBuilder::new().num_threads(plan.threads).build());
    match pool {
        Some(Ok(pool)) => pool.install(|| run(cells, k, plan, progress, true)),
        _ => run(cells, k, plan, progress, false),
    }
}

fn run(mut cells: ArrayViewMut2<u8>, k: usize, plan: &Plan, progress: Progress, parallel: bool) {
    let indices = (0..plan.panels.len()).collect();
    let mut panels = each(indices, parallel, |index| Panel::new(plan, index, cells.view()));
    // A second buffer for each thread, not each panel, halves the memory and its traffic.
    let spares: Vec<_> = (0..plan.threads).map(|_| Mutex::new(Buffer::new(plan))).collect();
    let mut done = 0;
    while done < k {
        for right in 1..panels.len() {
            let (before, after) = panels.split_at_mut(right);
            before[right - 1].trade_edges(&mut after[0]);
        }
        let generations = plan.depth.min(k - done);
        each(panels.iter_mut().collect(), parallel, |panel| {
            let thread = if parallel { rayon::current_thread_index().unwrap_or(0) } else { 0 };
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
    each(panels.into_iter().rev().zip(parts).collect(), parallel, |(panel, own)| panel.unfold(own));
}

fn each<T: Send, U: Send>(
    items: Vec<T>,
    parallel: bool,
    work: impl Fn(T) -> U + Sync + Send,
) -> Vec<U> {
    match parallel {
        true => items.into_par_iter().with_max_len(1).map(work).collect(),
        false => items.into_iter().map(work).collect(),
    }
}
