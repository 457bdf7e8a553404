//! Some columns of the field, which advance several generations without their neighbours.
//!
//! Wrong values creep in from a panel's sides at one column a generation. A halo of borrowed
//! columns soaks them up, and is borrowed afresh before each pass.

use std::mem;
use std::sync::Arc;

use ndarray::{ArrayView2, ArrayViewMut2, s};

use super::Visitor;
use super::buffer::Buffer;
use super::fold::{Fold, Unfold};
use super::pass::Pass;
use super::plan::{HALO, Plan};

pub struct Panel {
    plan: Arc<Plan>,
    width: usize,
    folded: Buffer,
    /// Left and right: our own outermost columns after a pass, and once traded, the neighbour's.
    /// `None` at the field's edge.
    edges: [Option<Vec<[u8; HALO]>>; 2],
}

impl Panel {
    /// Folds the panel's columns of the field.
    pub fn new(plan: &Arc<Plan>, index: usize, field: ArrayView2<u8>) -> Panel {
        let cells = field.slice_move(s![.., plan.panels[index].clone()]);
        let mut folded = Buffer::new(plan);
        plan.set.run(Fold { plan, cells, folded: &mut folded });
        let has_neighbour = [index > 0, index + 1 < plan.panels.len()];
        let edges = has_neighbour.map(|has| has.then(|| vec![[0; HALO]; plan.rows]));
        let mut panel = Panel { plan: plan.clone(), width: cells.ncols(), folded, edges };
        panel.export_edges();
        panel
    }

    pub fn trade_edges(&mut self, right: &mut Panel) {
        mem::swap(&mut self.edges[1], &mut right.edges[0]);
    }

    /// Runs at most `plan.depth` generations. The edges have been traded.
    pub fn advance(&mut self, generations: usize, spare: &mut Buffer) {
        self.with_edges(0, |edge, halo| halo.copy_from_slice(edge));
        let Panel { ref plan, width, ref mut folded, .. } = *self;
        plan.set.run(Pass { plan, width, generations, now: folded, spare });
        self.export_edges();
    }

    /// Writes back the panel's own columns, which are all but its halos.
    pub fn unfold(&mut self, cells: ArrayViewMut2<u8>) {
        let start = if self.edges[0].is_some() { HALO } else { 0 };
        self.plan.set.run(Unfold { plan: &self.plan, cells, folded: &mut self.folded, start });
    }

    /// Shows the panel's own columns, row by row.
    pub fn for_each_row(&mut self, visit: Visitor) {
        let [left, right] = self.edges.each_ref().map(|edge| if edge.is_some() { HALO } else { 0 });
        let (Plan { rows, stride, height, .. }, bytes) = (&*self.plan, &*self.folded.bytes());
        let row = |r: usize| &bytes[r * stride..][left..self.width + 2 - right];
        // Above a band's first row is the last row of the band before it.
        let top = Vec::from_iter(row(rows - 1).iter().map(|byte| byte << 1));
        let bottom = Vec::from_iter(row(0).iter().map(|byte| byte >> 1));
        for r in 0..*rows.min(height) {
            let up = if r == 0 { &top } else { row(r - 1) };
            let down = if r + 1 == *rows { &bottom } else { row(r + 1) };
            visit([up, row(r), down], u8::MAX >> (8 - (height - r).div_ceil(*rows)));
        }
    }

    fn export_edges(&mut self) {
        self.with_edges(HALO, |edge, own| edge.copy_from_slice(own));
    }

    /// Pairs each row of each edge with the `HALO` columns that lie `inset` in from that side.
    fn with_edges(&mut self, inset: usize, copy: impl Fn(&mut [u8; HALO], &mut [u8])) {
        if self.plan.panels.len() == 1 {
            return;
        }
        let starts = [inset, self.width - inset - HALO];
        for (r, row) in self.folded.rows(&self.plan, self.width).enumerate() {
            for (edge, start) in self.edges.iter_mut().zip(starts) {
                if let Some(edge) = edge {
                    copy(&mut edge[r], &mut row[start..start + HALO]);
                }
            }
        }
    }
}
