//! A mistake run beside the right answer.

use ndarray::{Array2, Zip};
use ndarray_stats::DeviationExt;

use super::mistakes::Mistake;
use super::window::{Window, first_live};
use crate::Field;
use crate::methods::Progress;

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

/// The field has at least one cell.
pub fn compare(mistake: Mistake, field: &Field, k: usize, progress: Progress) -> Comparison {
    let (mut right, mut wrong) = (field.clone(), mistake.start(field));
    let mut first_difference = None;
    for generation in 0..=k {
        if generation > 0 {
            right.step();
            wrong.step();
            progress(generation);
        }
        if first_difference.is_none() {
            let answers = [right.population(), wrong.answer()];
            first_difference = difference(generation, [&right, &wrong.field], answers);
        }
    }
    let answers = [right.population(), wrong.answer()];
    Comparison { mistake, size: field.dim(), generations: k, first_difference, answers }
}

fn difference(generation: usize, fields: [&Field; 2], answers: [usize; 2]) -> Option<Difference> {
    let [right, wrong] = fields.map(Field::cells);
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
    use crate::named::Named;

    use super::*;

    fn on_its_example(mistake: Mistake) -> Comparison {
        let (field, k) = mistake.example();
        compare(mistake, &field, k, &|_| {})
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
