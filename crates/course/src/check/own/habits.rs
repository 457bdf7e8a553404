//! Whether Python still handles one value at a time.

use super::verdict::Comparison;
use crate::check::finding::{Size, Stop};
use crate::check::growth::{self, Growth};
use crate::protocol::{Batch, Count, Made, Way, Who, Work};
use crate::runner::Build;

/// Fewer repeats than this say nothing.
const MANY: usize = 32;
/// Python's work is counted at a size in this range, and at a third of it.
const COUNTED_SIZES: [usize; 2] = [60, 130];
/// So many objects are a list or a dict that grows, and not a few options.
const MANY_OBJECTS: usize = 16;

/// What counting Python's work showed.
#[derive(Default)]
pub struct Counted {
    pub fault: Option<(Growth, [Size; 2])>,
    pub remaining_loop: Option<usize>,
    pub was_followed: bool,
}

impl Comparison<'_> {
    /// Two inputs to count the work on. They may be larger than any sample.
    fn counted_inputs(&self) -> [Made; 2] {
        let [least, most] = COUNTED_SIZES;
        let reference = &*self.reference;
        let can_choose = reference.purpose.sizes.is_none() && reference.samples.failed_at.is_none();
        if can_choose && reference.largest_n() < least {
            return [least / 3, least].map(|n| Made { n, seed: reference.tools.seed });
        }
        // The user's own sizes may have none in that range.
        let mut sizes = reference.samples.all.iter().map(|sample| sample.made.n);
        reference.small_and_large(sizes.find(|&n| n >= least).unwrap_or(0).max(most))
    }

    /// A port is judged only on its answers.
    pub(super) fn count(&mut self) -> Result<Counted, Stop> {
        if !self.candidate.is_python() {
            return Ok(Counted { was_followed: true, ..Counted::default() });
        }
        let sizes = self.counted_inputs();
        let mut batch = Batch::default();
        let jobs = sizes.map(|made| batch.count(Who::Yours, made));
        let replies = self.candidate.run(Build::Checked, &batch)?;
        let [Ok(small), Ok(big)] = jobs.map(|job| replies.get(job)) else {
            return Ok(Counted::default());
        };
        let has_objects = self.reference.largest().data().any(|data| data.objects() > MANY_OBJECTS);
        let counts = Counts { small, big, has_objects };

        let remaining_loop = counts.growing_loop();
        let fault = match self.reference.purpose.is_exercise {
            true => counts.any_growth(),
            false => counts.one_at_a_time(),
        };
        let fault = match fault {
            None => self.as_often_as_the_loop(&counts, sizes)?,
            found => found,
        };
        Ok(Counted {
            fault: fault.map(|growth| (growth, sizes.map(|made| Size::N(made.n)))),
            remaining_loop,
            was_followed: counts.big.is_whole || remaining_loop.is_some(),
        })
    }

    fn as_often_as_the_loop(
        &mut self,
        counts: &Counts,
        sizes: [Made; 2],
    ) -> Result<Option<Growth>, Stop> {
        if counts.big.rows.iter().all(|work| work.times < MANY / 2) {
            return Ok(None);
        }
        let mut cells = [0; 2];
        for (cells, made) in cells.iter_mut().zip(sizes) {
            let Ok(given) = self.reference.ask(|batch| batch.make(made, None))? else {
                return Ok(None);
            };
            *cells = given.inputs.iter().map(|input| input.data.cells()).max().unwrap_or(0);
        }
        let ([small_cells, cells], [_, large]) = (cells, sizes);
        let Ok(the_loop) = self.reference.ask(|batch| batch.count(Who::Loop, large))? else {
            return Ok(None);
        };
        // A loop of a fixed length, as over 256 bins, is fine where the inputs outgrow it.
        Ok(growth::clearest(
            counts
                .as_often_as(&the_loop, cells)
                .filter(|growth| growth.is_clear() || cells < 2 * small_cells),
        ))
    }
}

/// The work of a candidate on two inputs, of which the second is at least three times as large.
struct Counts {
    small: Count,
    big: Count,
    /// Whether the inputs or the answer hold many Python objects, as a list or a dict does.
    has_objects: bool,
}

impl Counts {
    /// Values have to be moved into arrays and out again, where the loop works with Python's own.
    fn growths(&self, amount: fn(&Work) -> usize) -> impl Iterator<Item = Growth> {
        let may_convert = self.has_objects && self.big.uses_arrays;
        let all = growth::compare(&self.small, &self.big, amount);
        all.filter(move |growth| {
            !(growth.work.is_conversion && (may_convert || self.is_only_handed_over(growth)))
        })
    }

    /// A list that the caller made is no work of the candidate's.
    fn is_only_handed_over(&self, Growth { work, .. }: &Growth) -> bool {
        self.has_objects && work.way == Way::Objects
    }

    /// Any work that grows with n. An exercise allows none.
    fn any_growth(&self) -> Option<Growth> {
        growth::clearest(self.growths(|work| work.times).filter(Growth::is_clear))
    }

    /// Work that is repeated ever more often with no work on a whole array in between.
    fn one_at_a_time(&self) -> Option<Growth> {
        growth::clearest(self.growths(|work| work.streak).filter(Growth::is_clear))
    }

    /// The first line of a loop that grows with n.
    fn growing_loop(&self) -> Option<usize> {
        let lines = self.growths(|work| work.times).filter(|growth| growth.work.way == Way::Line);
        lines.filter(Growth::is_clear).map(|growth| growth.work.line).min()
    }

    /// A line that Python still runs once for each value, as it does in the loop, though perhaps with
    /// a whole array at hand: `out = np.append(out, x[i])`. The input has this many `cells`.
    fn as_often_as(&self, the_loop: &Count, cells: usize) -> impl Iterator<Item = Growth> {
        let covers_the_input = move |times: usize| times >= MANY && 2 * times >= cells;
        let repeated = the_loop.rows.iter().filter(|work| work.way != Way::Objects);
        let busiest = repeated.max_by_key(|work| work.times);
        // If the loop's count was stopped, nothing can be compared with it.
        let for_each_value = busiest.filter(|work| {
            the_loop.is_whole && work.streak >= MANY && covers_the_input(work.times)
        });
        let loop_turns = for_each_value.map_or(usize::MAX, |work| work.times);
        self.growths(|work| work.times).filter(move |Growth { work, .. }| {
            covers_the_input(work.streak)
                || (work.way == Way::Line && work.times >= loop_turns / 10 * 9)
        })
    }
}
