//! Whether some work in a student's code grows with the array. It is counted, never timed.

use std::cmp::Reverse;

use crate::protocol::{Count, Way, Work};

/// The meter in Python stops counting here, perhaps on the small input too.
const ENOUGH: usize = 20_000;
/// A count is far below another if it is smaller by this factor.
const FAR_FEWER: usize = 10;

#[derive(Debug)]
pub struct Growth {
    /// As it was on the bigger input.
    pub work: Work,
    /// What was counted on the smaller input, and on the bigger one.
    pub counts: [usize; 2],
    /// False if the count was stopped.
    pub is_whole: bool,
    /// The tool that an exercise insists on, if the answer is reasonable without it.
    pub insisted_on: Option<String>,
}

impl Growth {
    /// The margins let through work that grows with the logarithm of the size.
    pub fn is_clear(&self) -> bool {
        let [before, after] = self.counts;
        after >= (2 * before).max(before + 8).min(ENOUGH)
    }
}

/// Each kind of work on an input that is at least three times as large, with what `amount` counts.
pub fn compare(
    small: &Count,
    big: &Count,
    amount: fn(&Work) -> usize,
) -> impl Iterator<Item = Growth> {
    big.rows.iter().map(move |work| {
        let is_the_same =
            |old: &&Work| (old.line, old.way, &old.name) == (work.line, work.way, &work.name);
        let before = small.rows.iter().filter(is_the_same).map(amount).max().unwrap_or(0);
        let counts = [before, amount(work)];
        Growth { work: work.clone(), counts, is_whole: big.is_whole, insisted_on: None }
    })
}

/// The one that makes the best explanation.
pub fn clearest(growths: impl Iterator<Item = Growth>) -> Option<Growth> {
    growths.min_by_key(|Growth { work, .. }| {
        // The lines of the function that it calls are repeated too, but they are not at fault.
        let is_a_hidden_loop = work.name == "apply_along_axis";
        (!is_a_hidden_loop, work.way, Reverse(work.times), work.line)
    })
}

/// What an exercise refuses. `cells` is about the number of cells that the bigger call works on.
pub fn along_any_long_axis(small: &Count, big: &Count, cells: usize) -> Option<Growth> {
    // A view of each row is good Rust. A view for each cell is an index under another name.
    let matters = |Growth { work, .. }: &Growth| work.way != Way::View || 2 * work.times >= cells;
    clearest(compare(small, big, |work| work.distinct).filter(Growth::is_clear).filter(matters))
}

/// Whether Python's loops do whole-array work in each turn, and have far fewer turns than `cells`.
pub fn has_only_whole_turns(small: &Count, big: &Count, cells: usize) -> bool {
    let has_few_turns = big.rows.iter().all(|work| FAR_FEWER * work.times <= cells);
    has_few_turns && !compare(small, big, |work| work.streak).any(|growth| growth.is_clear())
}

/// Leaves out each Rust index that is rare beside those of the plain loop, and gets rarer as the
/// input grows: one for each body, say, where the loop has one for each pair.
pub fn without_rare_indices([small, big]: &mut [Count; 2], the_loop: &[Count; 2]) {
    let most = |count: &Count| count.rows.iter().map(|work| work.times).max().unwrap_or(0);
    let [loop_before, loop_after] = the_loop.each_ref().map(most);
    let is_rare = |Growth { counts: [before, after], .. }| {
        FAR_FEWER * after <= loop_after && 2 * after * loop_before <= before * loop_after
    };
    let mut rare = Vec::from_iter(compare(small, big, |work| work.times).map(is_rare)).into_iter();
    big.rows.retain(|_| rare.next() != Some(true));
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each pair is `times` and `distinct`. The bigger input is 60x48.
    fn grows(way: Way, small: (usize, usize), big: (usize, usize)) -> bool {
        let count = |(times, distinct)| {
            let work = Work {
                line: 1,
                way,
                times,
                distinct,
                streak: 0,
                is_conversion: false,
                name: "".into(),
            };
            Count { is_whole: true, uses_arrays: true, rows: vec![work] }
        };
        along_any_long_axis(&count(small), &count(big), 60 * 48).is_some()
    }

    #[test]
    fn a_python_loop_over_rows_grows_but_nine_offsets_and_doubling_do_not() {
        assert!(grows(Way::Line, (21, 21), (61, 61)));
        assert!(!grows(Way::Line, (9, 9), (9, 9)));
        assert!(!grows(Way::Line, (5, 5), (7, 7)));
    }

    #[test]
    fn in_rust_only_new_indices_count() {
        assert!(grows(Way::Cell, (320, 320), (2880, 2880)));
        assert!(!grows(Way::Cell, (320, 17), (2880, 18)));
    }

    #[test]
    fn rust_may_take_a_view_of_each_row_but_not_of_each_cell() {
        assert!(!grows(Way::View, (20, 20), (60, 60)));
        assert!(grows(Way::View, (320, 320), (2880, 2880)));
    }
}
