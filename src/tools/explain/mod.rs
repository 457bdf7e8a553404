//! One generation of `slices`, with every array along the way.

#[cfg(feature = "cli")]
pub(crate) mod command;
mod page;
pub mod trace;
mod trace_page;

use ndarray::{Array2, ArrayView2, s};

use crate::Field;
use crate::slices;
use crate::tools::window::{Cell, Window, first_live};

/// Three arrays this size fit side by side in 80 columns.
pub const LARGEST_WINDOW: (usize, usize) = (8, 12);

/// One of the eight shifted views.
pub struct View {
    pub direction: &'static str,
    /// The slice as the Rust source writes it, between the brackets of `s![]`.
    pub rust: &'static str,
    /// Where in `padded` the view starts.
    pub corner: Cell,
    pub cells: Array2<u8>,
}

impl View {
    pub fn numpy(&self) -> String {
        self.rust.replace("..", ":")
    }
}

/// Every array is cut to the window; `padded` keeps one more cell on each side.
pub struct Explanation {
    pub window: Window,
    pub followed: Option<Cell>,
    pub padded: Array2<u8>,
    pub views: [View; 8],
    pub n: Array2<u8>,
    pub three: Array2<u8>,
    pub two_and_alive: Array2<u8>,
    pub next: Array2<u8>,
    /// The whole field's population, before and after.
    pub populations: [usize; 2],
}

/// `followed`, if given, is inside the field.
pub fn explain(field: &Field, followed: Option<Cell>) -> Explanation {
    let centre = followed.unwrap_or_else(|| first_live(field.cells()));
    let window = Window::around(centre, LARGEST_WINDOW, field.dim());
    let Window { rows, columns, .. } = &window;
    let padded =
        field.padded().slice_move(s![rows.start..rows.end + 2, columns.start..columns.end + 2]);
    let padded = padded.to_owned();

    let n = slices::neighbours(&padded);
    let mut stepped = field.clone();
    stepped.step();
    let alive = window.cut(field.cells());
    Explanation {
        views: views(padded.view()),
        three: n.mapv(|n| u8::from(n == 3)),
        two_and_alive: n.mapv(|n| u8::from(n == 2)) & alive,
        next: window.cut(stepped.cells()),
        populations: [field.population(), stepped.population()],
        window,
        followed,
        padded,
        n,
    }
}

fn views(padded: ArrayView2<u8>) -> [View; 8] {
    // The label is made from the same tokens as the slice, so it cannot say something else.
    macro_rules! view {
        ($direction:literal, $corner:expr, $rows:expr, $columns:expr) => {
            View {
                direction: $direction,
                rust: concat!(stringify!($rows), ", ", stringify!($columns)),
                corner: $corner,
                cells: padded.slice(s![$rows, $columns]).to_owned(),
            }
        };
    }
    [
        view!("north-west", (0, 0), ..-2, ..-2),
        view!("north", (0, 1), ..-2, 1..-1),
        view!("north-east", (0, 2), ..-2, 2..),
        view!("west", (1, 0), 1..-1, ..-2),
        view!("east", (1, 2), 1..-1, 2..),
        view!("south-west", (2, 0), 2.., ..-2),
        view!("south", (2, 1), 2.., 1..-1),
        view!("south-east", (2, 2), 2.., 2..),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::demos::test_soup;

    fn explanations() -> impl Iterator<Item = (Field, Explanation)> {
        let cases =
            [((5, 9), None), ((1, 1), None), ((30, 40), Some((14, 39))), ((30, 40), Some((9, 9)))];
        cases.into_iter().map(|(size, cell)| {
            let field = test_soup(size, 3);
            let shown = explain(&field, cell);
            (field, shown)
        })
    }

    #[test]
    fn the_views_shown_add_up_to_the_sum_that_slices_computes() {
        for (field, shown) in explanations() {
            let zero = Array2::<u8>::zeros(shown.n.dim());
            let sum = shown.views.iter().fold(zero, |sum, view| sum + &view.cells);
            let whole = slices::neighbours(&field.padded().to_owned());
            assert_eq!(sum, shown.window.cut(whole.view()));
            assert_eq!(sum, shown.n);
        }
    }

    #[test]
    fn each_view_starts_at_its_corner() {
        for (_, shown) in explanations() {
            let (h, w) = shown.n.dim();
            for View { corner: (r, c), cells, .. } in shown.views {
                assert_eq!(cells, shown.padded.slice(s![r..r + h, c..c + w]));
            }
        }
    }

    #[test]
    fn the_masks_shown_make_the_field_that_the_rule_makes() {
        for (field, shown) in explanations() {
            let mut alive = shown.window.cut(field.cells());
            slices::rule(alive.view_mut(), &shown.n);
            assert_eq!(&shown.three | &shown.two_and_alive, alive);
            assert_eq!(shown.next, alive);
        }
    }

    #[test]
    fn the_labels_are_the_slices_of_both_sources_in_their_order() {
        let between = |source: &'static str, open: &'static str| -> Vec<&str> {
            let sum = source.split_once("neighbours(padded").unwrap().1;
            sum.split(open).skip(1).take(8).map(|rest| rest.split_once(']').unwrap().0).collect()
        };
        let views = views(Array2::zeros((3, 3)).view());
        let rust = between(include_str!("../../slices.rs"), "padded.slice(s![");
        let numpy = between(include_str!("../../../notebooks/life.py"), "padded[");
        assert_eq!(rust, views.each_ref().map(|view| view.rust));
        assert_eq!(numpy, views.each_ref().map(View::numpy));
    }
}
