//! Computing what a member of the family computes.
//!
//! The judge simulates a million tiny fields for one diagnosis, so this uses plain vectors.

use std::mem;
use std::ops::Range;

use ndarray::Array2;

use crate::model::{
    BOTTOM, Beyond, Buffer, Counted, EVERY_COUNT, LEFT, Model, Order, Overwrite, RIGHT, Ring, Rule,
    Shape, Sides, TOP, Visited, Written,
};

impl Model {
    /// The program's state when it prints.
    pub fn simulate(&self, field: &Array2<u8>, k: usize) -> Simulation {
        let steps = self.generations.steps.given(k);
        let mut simulation = Simulation::new(*self, field, steps);
        if k < self.generations.empty_below.into() {
            simulation.clear();
        } else {
            (0..steps).for_each(|_| simulation.step());
        }
        simulation
    }
}

/// A program's state.
///
/// Its buffers have `height + 2` rows of `width + 2`. The first extra row and column are dead and
/// the second are alive, for the cells at an edge to look at.
pub struct Simulation {
    model: Model,
    height: usize,
    width: usize,
    /// The rows and the columns that are the field, and not a margin around it.
    inside: [Range<usize>; 2],
    cells: Vec<u8>,
    /// The generation before `cells`, until the next one is written here.
    spare: Vec<u8>,
    /// Where each row from -2 to `height + 1` starts.
    rows: Vec<usize>,
    /// For each column from -1 to `width`: where it is, and 1 more than the rows it moves down.
    columns: Vec<(usize, usize)>,
    kept_counts: Vec<i32>,
    generation: usize,
    earlier_populations: i64,
    /// The entries of the rule that have been looked up, as [`Rule::entries`] numbers them.
    pub entries_used: u32,
}

impl Simulation {
    /// The field has at least one cell. An endless margin lasts for `steps` generations.
    pub fn new(model: Model, field: &Array2<u8>, steps: usize) -> Simulation {
        let (given_h, given_w) = field.dim();
        let (h, w) = match model.shape {
            Shape::AsGiven => (given_h, given_w),
            Shape::Exchanged => (given_w, given_h),
            Shape::Square => (given_h.min(given_w), given_h.min(given_w)),
        };
        let margin = model.edges.margin;
        let depth = if margin.endless { steps } else { 1 };
        let [top, bottom, left, right] =
            [TOP, BOTTOM, LEFT, RIGHT].map(|side| depth * usize::from(margin.sides.has(side)));
        let (height, width) = (top + h + bottom, left + w + right);
        let stride = width + 2;

        let mut cells = vec![0; (height + 2) * stride];
        cells[(height + 1) * stride..].fill(1);
        cells.iter_mut().skip(width + 1).step_by(stride).for_each(|cell| *cell = 1);
        let mut spare = cells.clone();
        for (r, c) in (0..h).flat_map(|r| (0..w).map(move |c| (r, c))) {
            let (from_r, from_c) = match model.shape {
                Shape::Exchanged => ((r * w + c) / given_w, (r * w + c) % given_w),
                _ => (r, c),
            };
            cells[(top + r) * stride + left + c] = field[[from_r, from_c]];
        }
        if model.update.buffer == Buffer::SwappedCopy {
            spare.copy_from_slice(&cells);
        }

        let row = |r| line_seen(&model, r, height, [TOP, BOTTOM]) * stride;
        let column = |c| {
            let leaves = |side| model.edges.beyond[side] == Beyond::OtherRow;
            let up = c < 0 && leaves(LEFT);
            let down = c == width as isize && leaves(RIGHT);
            (line_seen(&model, c, width, [LEFT, RIGHT]), 1 + usize::from(down) - usize::from(up))
        };
        let mut simulation = Simulation {
            model,
            height,
            width,
            inside: [top..top + h, left..left + w],
            rows: (-2..height as isize + 2).map(row).collect(),
            columns: (-1..width as isize + 1).map(column).collect(),
            kept_counts: vec![0; model.update.counts_kept.map_or(0, |_| cells.len())],
            cells,
            spare,
            generation: 0,
            earlier_populations: 0,
            entries_used: 0,
        };
        if model.edges.ring.contains(&Ring::Dropped) {
            simulation.clear_where(|simulation, r, c| simulation.ring(r, c) == Ring::Dropped);
        }
        simulation
    }

    /// One row of the field.
    pub fn row(&self, r: usize) -> &[u8] {
        let [rows, columns] = &self.inside;
        &self.cells[self.index(rows.start + r, 0)..][columns.clone()]
    }

    pub fn step(&mut self) {
        let Model { rule, update, total, .. } = self.model;
        if matches!(total.counted, Counted::SinceGeneration(first) if self.generation >= first.into())
        {
            self.earlier_populations += self.population();
        }
        let deaths = Rule { birth: 0, ..rule };
        let births = Rule { survival: EVERY_COUNT, ..rule };
        let is_spared = update.from_second && self.generation == 0;
        match if is_spared { Overwrite::Never } else { update.overwrite } {
            Overwrite::DeathsFirst => self.passes([deaths, births]),
            Overwrite::BirthsFirst => self.passes([births, deaths]),
            Overwrite::Wiped => {
                self.clear();
                self.passes([rule]);
            }
            overwrite => self.pass(rule, overwrite),
        }
        self.generation += 1;
    }

    fn passes<const N: usize>(&mut self, rules: [Rule; N]) {
        rules.into_iter().for_each(|rule| self.pass(rule, Overwrite::Never));
    }

    fn pass(&mut self, rule: Rule, overwrite: Overwrite) {
        // What a visited cell looks like to its neighbours, for each code `old + 2 * new`.
        let seen_as = match overwrite {
            Overwrite::EachCell => [0, 0, 1, 1],
            Overwrite::Code => [0, 1, 2, 3],
            Overwrite::CodeIsOne => [0, 1, 0, 0],
            Overwrite::CodeIsNotZero => [0, 1, 1, 1],
            _ => [0, 1, 0, 1],
        };
        let (h, w, update) = (self.height, self.width, self.model.update);
        let (lines, length) = if update.order == Order::Columns { (w, h) } else { (h, w) };
        for line in 0..lines {
            for along in 0..length {
                let (r, c) = match update.order {
                    Order::Rows => (line, along),
                    Order::Columns => (along, line),
                    Order::Backwards => (h - 1 - line, w - 1 - along),
                };
                let (here, new) = (self.index(r, c), self.next_cell(rule, r, c));
                self.spare[here] = new;
                self.cells[here] = seen_as[usize::from(self.cells[here] + 2 * new)];
            }
            if overwrite == Overwrite::EachRow && update.order == Order::Rows {
                let row = self.index(line, 0)..self.index(line, w);
                self.cells[row.clone()].copy_from_slice(&self.spare[row]);
            }
        }
        if update.buffer == Buffer::SharedRow {
            for r in 0..h - 1 {
                let (last, here) = (self.index(h - 1, 0), self.index(r, 0));
                self.spare.copy_within(last..last + w, here);
            }
        }
        // Whole codes must not stay behind as the generation before.
        self.cells.iter_mut().for_each(|cell| *cell &= 1);
        mem::swap(&mut self.cells, &mut self.spare);
    }

    fn next_cell(&mut self, rule: Rule, r: usize, c: usize) -> u8 {
        let here = self.index(r, c);
        let old = self.cells[here];
        let mut n = match self.ring(r, c) {
            Ring::Computed => self.neighbours(r, c),
            Ring::Uncounted | Ring::EmptyWindow => 0,
            Ring::Alternating => return self.spare[here],
            Ring::Frozen => return old,
            Ring::Cleared | Ring::Dropped => return 0,
        };
        if let Some(bits) = self.model.update.counts_kept {
            n = (n + self.kept_counts[here]) & ((1 << bits) - 1);
            self.kept_counts[here] = n;
        }
        let entry = 1 << (n.clamp(0, 8) + 9 * i32::from(old));
        self.entries_used |= entry;
        let new = u8::from(rule.entries() & entry != 0);
        let is_written = match self.model.update.written {
            Written::All => true,
            Written::Living => new == 1,
            Written::Changed => new != old,
            Written::NotWithTwo => n != 2,
            Written::NotStayingDead => (old, new) != (0, 0),
            Written::NotSurviving => (old, new) != (1, 1),
            Written::NotDying => (old, new) != (1, 0),
        };
        if is_written && self.is_visited(r, c) { new } else { self.unwritten(r, c) }
    }

    fn neighbours(&self, r: usize, c: usize) -> i32 {
        let weights = &self.model.neighbours.weights;
        let mut n = 0;
        for (right, &(column, shift)) in self.columns[c..c + 3].iter().enumerate() {
            for (down, row) in self.rows[r + shift..r + shift + 3].iter().enumerate() {
                n += i32::from(weights[3 * down + right]) * i32::from(self.cells[row + column]);
            }
        }
        match self.model.neighbours.or_from {
            Some(first) if self.generation + 1 >= first.into() => n.min(1),
            _ => n,
        }
    }

    fn ring(&self, r: usize, c: usize) -> Ring {
        let (h, w) = (self.height, self.width);
        let touches = [r == 0, r == h - 1, c == 0, c == w - 1];
        let mut strongest = Ring::Computed;
        for (side, thickness) in [h, h, w, w].into_iter().enumerate() {
            let ring = self.model.edges.ring[side];
            if touches[side] && (ring != Ring::EmptyWindow || thickness > 1) {
                strongest = strongest.max(ring);
            }
        }
        strongest
    }

    fn is_visited(&self, r: usize, c: usize) -> bool {
        match self.model.update.visited {
            Visited::All => true,
            Visited::FirstRow => r == 0,
            Visited::LastRow => r == self.height - 1,
            Visited::FirstColumn => c == 0,
            Visited::LastColumn => c == self.width - 1,
            Visited::EvenRows => r.is_multiple_of(2),
            Visited::EvenColumns => c.is_multiple_of(2),
            Visited::EvenBoth => (r | c).is_multiple_of(2),
            Visited::TopHalf => r < self.height / 2,
            Visited::LeftHalf => c < self.width / 2,
            Visited::Diagonal => r == c,
        }
    }

    fn unwritten(&self, r: usize, c: usize) -> u8 {
        let here = self.index(r, c);
        match self.model.update.buffer {
            Buffer::Copy => self.cells[here],
            Buffer::Reused if self.generation > 0 => self.cells[here],
            Buffer::Swapped | Buffer::SwappedCopy => self.spare[here],
            Buffer::SharedRow if r > 0 => self.spare[self.index(r - 1, c)],
            Buffer::Dead | Buffer::Reused | Buffer::SharedRow => 0,
        }
    }

    /// The number that the program would print now.
    pub fn total(&self) -> i64 {
        let [h, w] = self.inside.clone().map(|lines| lines.len());
        let (area, border) = ((h * w) as i64, (2 * (h + w) + 4) as i64);
        let live = self.population();
        self.model.total.integer.wrap(match self.model.total.counted {
            Counted::Live => live,
            Counted::Dead => area - live,
            Counted::DeadWithBorder => area - live + border,
            Counted::LiveWithBorder => live + border,
            Counted::LiveWithBorderBirths => live + self.border_births(),
            Counted::LivePlus(more) => live + i64::from(more),
            Counted::LiveTimes(factor) => live * i64::from(factor),
            Counted::SinceGeneration(first) if self.generation < first.into() => 0,
            Counted::SinceGeneration(_) => self.earlier_populations + live,
            Counted::FirstRow => sum(self.row(0)),
            Counted::LastRow => sum(self.row(h - 1)),
            Counted::RowsWithLife => (0..h).filter(|&r| self.row(r).contains(&1)).count() as i64,
        })
    }

    fn population(&self) -> i64 {
        let edges = &self.model.edges;
        let [rows, columns] = match edges.margin.in_total {
            true => [0..self.height, 0..self.width],
            false => self.inside.clone(),
        };
        let columns = trimmed(columns, edges.left_out, [LEFT, RIGHT]);
        let rows = trimmed(rows, edges.left_out, [TOP, BOTTOM]);
        rows.map(|r| sum(&self.cells[self.index(r, 0)..][columns.clone()])).sum()
    }

    /// Three live cells in a line along an edge give one birth outside it.
    fn border_births(&self) -> i64 {
        let (h, w) = (self.height, self.width);
        let triples = |start: usize, step: usize, length: usize| {
            let was_alive = |along: usize| self.spare[start + along * step] == 1;
            (2..length).filter(|&end| (end - 2..=end).all(was_alive)).count() as i64
        };
        triples(0, 1, w)
            + triples(self.index(h - 1, 0), 1, w)
            + triples(0, w + 2, h)
            + triples(w - 1, w + 2, h)
    }

    fn clear(&mut self) {
        self.clear_where(|_, _, _| true);
    }

    fn clear_where(&mut self, is_cleared: impl Fn(&Simulation, usize, usize) -> bool) {
        for cell in ndarray::indices((self.height, self.width)) {
            if is_cleared(self, cell.0, cell.1) {
                let here = self.index(cell.0, cell.1);
                self.cells[here] = 0;
            }
        }
    }

    fn index(&self, r: usize, c: usize) -> usize {
        r * (self.width + 2) + c
    }
}

/// The row or column that the program reads when it means `line`, which may be outside.
fn line_seen(model: &Model, line: isize, lines: usize, [first, last]: [usize; 2]) -> usize {
    let (dead, alive, end) = (lines, lines + 1, lines as isize - 1);
    let seen = match model.edges.beyond[if line < 0 { first } else { last }] {
        _ if (0..=end).contains(&line) => line,
        Beyond::Dead => return dead,
        Beyond::Alive => return alive,
        Beyond::Wrapped | Beyond::OtherRow => line.rem_euclid(end + 1),
        Beyond::Repeated => line.clamp(0, end),
        Beyond::Mirrored => (2 * line.clamp(0, end) - line).clamp(0, end),
    };
    let unseen = model.edges.unseen;
    if (seen == 0 && unseen.has(first)) || (seen == end && unseen.has(last)) {
        dead
    } else {
        seen as usize
    }
}

fn trimmed(lines: Range<usize>, sides: Sides, [first, last]: [usize; 2]) -> Range<usize> {
    let start = lines.start + usize::from(sides.has(first));
    start..(lines.end - usize::from(sides.has(last))).max(start)
}

fn sum(cells: &[u8]) -> i64 {
    cells.iter().map(|&cell| i64::from(cell)).sum()
}
