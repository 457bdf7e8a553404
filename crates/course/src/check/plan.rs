//! Which of a Python function's loops can go, and which to start with.

use super::own::scaling::extrapolate;
use crate::protocol::plan::{Code, Loop, Loops, Slice, Unsliced};
use crate::protocol::{Batch, Inputs, Profile, Replies, Who};

/// Python follows about this many steps in 0.6 s.
pub const STEPS_FOR_A_PLAN: usize = 200_000;
/// A verdict should not wait long, and a teacher waits for a whole class.
pub const STEPS_FOR_A_REPORT: usize = 30_000;
/// A loop with no more turns than this, at any size, costs little around work on whole arrays.
const FEW_TURNS: usize = 16;

pub struct Plan {
    /// Each comes before those inside it.
    pub loops: Vec<Loop>,
    pub slices: Vec<Slice>,
    pub unsliced: Vec<Unsliced>,
    /// Whether loops ran in other files. Those are followed, but not shown.
    pub has_others: bool,
    pub unreached: Vec<Code>,
    /// The size of each input that was followed, and how many of those calls did not end.
    pub sizes: Vec<usize>,
    pub cut_short: usize,
    pub profile: Profile,
}

impl Plan {
    /// Follows a function on the `inputs`, whose sizes rise, for as long as the `steps` last.
    /// `None` if its process ended.
    pub fn follow(
        mut run: impl FnMut(&Batch) -> Option<Replies>,
        who: Who,
        inputs: impl IntoIterator<Item = (usize, Inputs)>,
        mut steps: usize,
    ) -> Option<Plan> {
        let (mut sizes, mut work, mut cut_short) = (Vec::new(), Vec::<(usize, f64)>::new(), 0);
        for (size, input) in inputs {
            if steps == 0 || extrapolate(&work, size, 0.0) > steps as f64 {
                break;
            }
            let mut batch = Batch::default();
            let job = batch.follow(who, input, steps);
            let replies = run(&batch).filter(|replies| replies.has(job))?;
            sizes.push(size);
            let followed = replies.get(job).ok();
            cut_short += usize::from(followed.as_ref().is_none_or(|followed| !followed.is_whole));
            if let Some(followed) = followed {
                steps = steps.saturating_sub(followed.steps);
                work.retain(|&(known, _)| known != size);
                work.push((size, followed.steps as f64));
            }
        }
        let mut batch = Batch::default();
        let job = batch.loops(who);
        let Loops { loops, slices, unsliced, has_others, unreached } =
            run(&batch)?.get(job).ok()?;
        Some(Plan {
            loops,
            slices,
            unsliced,
            has_others,
            unreached,
            sizes,
            cut_short,
            profile: Profile::default(),
        })
    }

    /// A loop, and then those around it.
    pub fn outwards(&self, position: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(position), |&position| self.loops[position].outer)
    }

    pub fn inside(&self, position: usize) -> impl Iterator<Item = usize> {
        let is_inside = move |&other: &usize| self.outwards(other).any(|outer| outer == position);
        (position + 1..self.loops.len()).filter(is_inside)
    }

    /// The share of the function's time that a loop takes, with all that it calls.
    pub fn share(&self, position: usize) -> Option<f64> {
        let stacks = &self.profile.stacks;
        let is_within = |lines: &[usize]| {
            self.outwards(position).all(|at| lines.iter().any(|&line| self.loops[at].covers(line)))
        };
        let own = stacks.iter().filter(|(lines, _)| is_within(lines));
        let own: f64 = own.map(|(_, seconds)| seconds).sum();
        let total: f64 = stacks.iter().map(|(_, seconds)| seconds).sum();
        (total > 0.0).then(|| (own / total).abs())
    }

    pub fn is_short(&self, position: usize) -> bool {
        let Loop { grows, is_ragged, most_turns, .. } = self.loops[position];
        !grows && !is_ragged && most_turns <= FEW_TURNS
    }

    /// The loop to start with: of those that can go, the innermost long one that takes most time.
    pub fn first_step(&self) -> Option<usize> {
        self.heaviest(|position| {
            let found = &self.loops[position];
            (found.can_go() || found.detour().is_some()) && !found.has_text
        })
    }

    pub fn heaviest(&self, is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
        let mut wanted = Vec::from_iter((0..self.loops.len()).filter(|&at| is_wanted(at)));
        if wanted.iter().any(|&position| !self.is_short(position)) {
            wanted.retain(|&position| !self.is_short(position));
        }
        let share = |position: usize| self.share(position).unwrap_or(0.0);
        let is_innermost = |&position: &usize| {
            let mut inside = self.inside(position).filter(|inner| wanted.contains(inner));
            inside.all(|inner| 3.0 * share(inner) < share(position))
        };
        wanted.iter().copied().filter(is_innermost).max_by(|&a, &b| share(a).total_cmp(&share(b)))
    }

    /// The innermost loop that has this line, and then those around it.
    pub fn around(&self, line: usize) -> Vec<usize> {
        let innermost = self.loops.iter().rposition(|found| found.covers(line));
        innermost.into_iter().flat_map(|position| self.outwards(position)).collect()
    }
}
