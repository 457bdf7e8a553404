//! A mistake run beside the right answer.

#[cfg(feature = "cli")]
pub(crate) mod command;
mod page;

use ndarray::{Array2, ArrayView2, Zip};
use ndarray_stats::DeviationExt;
use veclife_mistakes::Mistake;

use crate::Field;
use crate::demos::Demo;
use crate::methods::KeepGoing;
use crate::tools::window::{Window, first_live};

/// Two fields this size fit side by side in 80 columns.
const LARGEST_WINDOW: (usize, usize) = (17, 18);

pub struct Comparison {
    pub mistake: Mistake,
    pub size: (usize, usize),
    pub generations: usize,
    pub first_difference: Option<Difference>,
    /// The numbers printed at the end: right, then wrong.
    pub answers: [usize; 2],
}

/// The first generation at which the fields or their counts differ. Pairs are right, then wrong.
pub struct Difference {
    pub generation: usize,
    pub differing_cells: usize,
    pub window: Window,
    pub fields: [Array2<u8>; 2],
    pub answers: [usize; 2],
}

/// A small field and a number of generations that show the mistake.
pub fn example(mistake: Mistake) -> (Field, usize) {
    match mistake {
        Mistake::Roll => (Demo::Example2.field(), 12),
        Mistake::OffByOneGeneration => ("#######".parse().expect("it is a row"), 2),
        Mistake::BoolSum | Mistake::FourNeighbours => (Demo::Example1.field(), 4),
        Mistake::OneArray | Mistake::Unmasked | Mistake::CountsItself => (Demo::Blinker.field(), 2),
        Mistake::U8Total => {
            // Blocks one cell apart never change, and 6 by 11 of them are 264 cells.
            let in_block = |(r, c)| u8::from(r % 3 < 2 && c % 3 < 2);
            let blocks = Array2::from_shape_fn((17, 32), in_block);
            (Field::new(blocks.view()).expect("cells are 0 and 1"), 1)
        }
    }
}

/// The field has at least one cell.
pub fn compare(mistake: Mistake, field: &Field, k: usize, progress: KeepGoing) -> Comparison {
    let (mut right, mut wrong) = (field.clone(), mistake.start(&field.cells().to_owned()));
    let mut first_difference = None;
    for generation in 0..=k {
        if generation > 0 {
            right.step();
            wrong.step();
            progress(generation);
        }
        if first_difference.is_none() {
            let answers = [right.population(), wrong.answer()];
            first_difference = difference(generation, [right.cells(), wrong.field.view()], answers);
        }
    }
    let answers = [right.population(), wrong.answer()];
    Comparison { mistake, size: field.dim(), generations: k, first_difference, answers }
}

fn difference(
    generation: usize,
    [right, wrong]: [ArrayView2<u8>; 2],
    answers: [usize; 2],
) -> Option<Difference> {
    let differing_cells = right.count_neq(&wrong).expect("both have the same cells");
    if differing_cells == 0 && answers[0] == answers[1] {
        return None;
    }
    let differs = Zip::from(right).and(wrong).map_collect(|right, wrong| right ^ wrong);
    let window = Window::around(first_live(differs.view()), LARGEST_WINDOW, right.dim());
    let fields = [right, wrong].map(|cells| window.cut(cells));
    Some(Difference { generation, differing_cells, window, fields, answers })
}

#[cfg(test)]
mod tests {
    use veclife_common::named::Named;

    use super::*;

    fn on_its_example(mistake: Mistake) -> Comparison {
        let (field, k) = example(mistake);
        compare(mistake, &field, k, &mut |_| true)
    }

    #[test]
    fn every_mistake_gives_a_wrong_answer_on_its_example() {
        for &mistake in Mistake::VARIANTS {
            let [right, wrong] = on_its_example(mistake).answers;
            assert_ne!(right, wrong, "{mistake}");
        }
    }

    #[test]
    fn the_classic_wrong_answers() {
        assert_eq!(on_its_example(Mistake::Roll).answers, [4, 5]);
        assert_eq!(on_its_example(Mistake::BoolSum).answers, [5, 0]);
        assert_eq!(on_its_example(Mistake::U8Total).answers, [264, 8]);
    }
}
