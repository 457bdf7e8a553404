//! Whether some work in a student's code grows with the array. It is counted, never timed.

use std::cmp::Reverse;

use veclife_common::named::named_enum;

/// crates/course/harness/veclife_meter.py stops counting here, perhaps on the small input too.
const ENOUGH: usize = 20_000;

named_enum! {
    /// A kind of work that a harness counts. The earlier kinds make the clearer explanations.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub enum Way as "a kind of work" {
        /// `np.vectorize` calls a function
        Vectorize => "vectorize",
        /// Python runs a line of the student's file
        Line => "line",
        /// A function such as `sum` takes an item from an array
        Walk => "walk",
        /// Python runs a line of a library
        Library => "library",
        /// A call takes or makes a collection of Python objects
        Objects => "objects",
        /// Rust reaches one cell by its index
        Cell => "cell",
        /// Rust takes a view by its index
        View => "view",
    }
}

/// How often one kind of work was done for one line.
#[derive(Clone, Debug)]
pub struct Work {
    pub line: usize,
    pub way: Way,
    pub times: usize,
    /// In Rust, how many different indices were used. `block[[1, 1]]` in each window runs often,
    /// but it does not walk over the array, and neither does a look into a small table.
    pub distinct: usize,
    /// The function that was called, where that matters.
    pub name: String,
}

#[derive(Debug)]
pub struct Growth {
    /// As it was on the bigger input.
    pub work: Work,
    /// Its `distinct` on the smaller input.
    pub before: usize,
}

/// The work that grew most clearly, from a small input to one with axes three times as long.
/// `cells` is about the number of cells that the bigger call works on.
pub fn find(small: &[Work], big: &[Work], cells: usize) -> Option<Growth> {
    let grown = big.iter().filter_map(|work| {
        let same =
            |old: &&Work| (old.line, old.way, &old.name) == (work.line, work.way, &work.name);
        let before = small.iter().filter(same).map(|old| old.distinct).max().unwrap_or(0);
        // The margins let through work that grows with the logarithm of the size.
        let grows = work.distinct >= (2 * before).max(before + 8).min(ENOUGH);
        // A view of each row is good Rust. A view for each cell is an index under another name.
        let matters = work.way != Way::View || 2 * work.times >= cells;
        (grows && matters).then(|| Growth { work: work.clone(), before })
    });
    grown.min_by_key(|Growth { work, .. }| (work.way, Reverse(work.times), work.line))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each pair is `times` and `distinct`. The bigger input is 60x48.
    fn grows(way: Way, small: (usize, usize), big: (usize, usize)) -> bool {
        let work = |(times, distinct)| [Work { line: 1, way, times, distinct, name: "".into() }];
        find(&work(small), &work(big), 60 * 48).is_some()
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
