//! Making a failing input as small as it will go.

use ndarray::{ArrayView2, Axis, Slice};

use super::cases::Case;
use crate::Field;

/// Takes any smaller case that still fails, until none does.
/// `fails` answers `None` when there is no time left to ask.
pub fn shrink(mut case: Case, mut fails: impl FnMut(&Case) -> Option<bool>) -> Case {
    loop {
        let verdict = |smaller: Case| match fails(&smaller) {
            Some(false) => None,
            Some(true) => Some(Some(smaller)),
            None => Some(None),
        };
        let found = smaller_cases(&case).find_map(verdict).flatten();
        match found {
            Some(smaller) => case = smaller,
            None => return case,
        }
    }
}

/// The boldest first: fewer generations, a part of the field, then one live cell fewer.
fn smaller_cases(case: &Case) -> impl Iterator<Item = Case> {
    let Case { field, k } = case;
    let with_cells =
        |cells: ArrayView2<u8>| Case { field: Field::new(cells).expect("it was a field"), k: *k };

    let mut fewer = vec![0, 1, k / 2, k.saturating_sub(1)];
    fewer.retain(|fewer| fewer < k);
    fewer.dedup();
    let shorter = fewer.into_iter().map(|k| Case { field: field.clone(), k });
    // A fault in a late generation may need just that one.
    let later = (*k > 1).then(|| {
        let mut field = field.clone();
        field.step();
        Case { field, k: k - 1 }
    });

    let (h, w) = field.dim();
    let cuts = (1..=h.max(w).ilog2()).flat_map(move |halvings| {
        let sides = [(Axis(0), h), (Axis(1), w)].into_iter();
        sides.filter(move |(_, side)| side >> halvings > 0).flat_map(move |(axis, side)| {
            let cut = side >> halvings;
            [(axis, Slice::from(..side - cut)), (axis, Slice::from(cut..))]
        })
    });
    let parts = cuts.map(move |(axis, slice)| with_cells(field.cells().slice_axis(axis, slice)));

    let live = field.cells().into_iter().enumerate().filter(|&(_, &cell)| cell == 1);
    let sparser = live.map(move |(index, _)| {
        let mut case = case.clone();
        case.field.cells_mut()[[index / w, index % w]] = 0;
        case
    });
    shorter.chain(parts).chain(later).chain(sparser)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::demos::test_soup;
    use crate::lessons::mistakes::Mistake;

    fn start() -> Case {
        Case { field: test_soup((20, 30), 1), k: 9 }
    }

    #[test]
    fn a_torus_shows_on_a_few_cells() {
        let fails = |case: &Case| {
            Mistake::Roll.start(&case.field).answer_after(case.k) as i64 != case.answer()
        };
        let small = shrink(start(), |case| Some(fails(case)));
        assert!(fails(&small));
        assert!(small.work() <= 4, "{small:?}");
    }

    #[test]
    fn out_of_time_it_keeps_what_it_has() {
        assert_eq!(shrink(start(), |_| None).field, start().field);
    }
}
