//! Words for what happens at the sides of the field.

use veclife_mistakes::Mistake;
use veclife_mistakes::model::{Beyond, Edges, LEFT, Margin, Ring, Sides, TOP};

use super::{Statement, listed, statement};

/// "the top and left edges".
pub fn named_sides(sides: Sides) -> String {
    let names: Vec<&str> =
        sides.iter().map(|side| ["top", "bottom", "left", "right"][side]).collect();
    match names[..] {
        [name] => format!("the {name} edge"),
        [_, _, _, _] => "all four edges".into(),
        _ => format!("the {} edges", listed(names, "and")),
    }
}

const DEAD_BORDER: &str = "Put a border of dead cells around the field. Compute every cell of \
                               the field, and never write to the border.";

pub fn edges(edges: Edges) -> Vec<Statement> {
    let mut said: Vec<Statement> =
        Sides::groups(edges.beyond).filter_map(|(value, sides)| beyond(value, sides)).collect();
    said.extend(Sides::groups(edges.ring).filter_map(|(value, sides)| ring(value, sides)));
    if edges.unseen != Sides::NONE {
        said.push(statement(
            format!("The cells along {} are not counted as neighbours.", named_sides(edges.unseen)),
            "A test of the bounds is too strict, such as `0 < r` or `r < h - 1`.",
            "A neighbour is in the field when 0 <= r < h and 0 <= c < w.",
        ));
    }
    if edges.left_out != Sides::NONE {
        said.push(statement(
            format!("The cells along {} are left out of the total.", named_sides(edges.left_out)),
            "The last sum cuts off a border that is not there, or its range is too short.",
            "Count all H rows of W cells.",
        ));
    }
    let Margin { sides, endless, in_total } = edges.margin;
    if sides != Sides::NONE {
        let extent =
            if endless { "Cells can live at any distance" } else { "Cells come alive just" };
        let counted = if in_total { ", and they are counted too" } else { "" };
        let cause = match (endless, sides) {
            (true, _) => "The live cells are kept in a set or a growing array, with no bounds.",
            (false, Sides::ALL) => {
                "The rule is applied to the whole padded array, border included."
            }
            _ => "The field is one too large. Is the line's \\n read as a cell?",
        };
        let cure = "Let no cell outside the H rows and W columns come alive.";
        said.push(statement(
            format!("{extent} beyond {}{counted}.", named_sides(sides)),
            cause,
            cure,
        ));
    }
    said
}

fn beyond(beyond: Beyond, sides: Sides) -> Option<Statement> {
    let (sees, cause) = match beyond {
        Beyond::Dead => return None,
        Beyond::Wrapped => (
            "the cells at the opposite edge",
            match sides {
                Sides::ALL => Mistake::Roll.cause(),
                _ if sides.iter().all(|side| side == TOP || side == LEFT) => {
                    "In Python, index -1 is no error: it is the last row or column. So only the index \
                 past the other end is caught."
                }
                _ => {
                    "np.roll, or an index taken modulo the size, brings one edge back at the other."
                }
            },
        ),
        Beyond::Repeated => (
            "the outermost cells a second time",
            "An index is clamped with min and max, or the padding repeats the edge. That is \
             mode=\"edge\" in np.pad, and the default in scipy.ndimage.",
        ),
        Beyond::Mirrored => (
            "a mirror image of the field",
            "The padding is a reflection, as with mode=\"reflect\" in np.pad, or abs() is used on an index.",
        ),
        Beyond::Alive => (
            "live cells",
            "The border is filled with ones, or with a character that counts as alive.",
        ),
        Beyond::OtherRow => (
            "the other end of another row",
            "The field is one flat list, so i - 1 and i + 1 run into the rows before and after.",
        ),
    };
    let what = format!("Beyond {}, a cell sees {sees}.", named_sides(sides));
    Some(statement(what, cause, Mistake::Roll.cure()))
}

fn ring(ring: Ring, sides: Sides) -> Option<Statement> {
    let short_loop = match sides {
        _ if sides.iter().all(|side| side == TOP || side == LEFT) => {
            "A loop starts at 1. Or a slice starts at -1: in row 0, a[r - 1:r + 2] is empty."
        }
        _ if !sides.has(TOP) && !sides.has(LEFT) => {
            "A loop stops too early, as range(h - 1) does, and visits the field only in part."
        }
        _ => {
            "Only the inside is computed, as range(1, h - 1) and [1:-1] do, although the field has no border."
        }
    };
    let (fate, cause) = match ring {
        Ring::Computed => return None,
        Ring::Cleared => ("are dead after every generation", short_loop),
        Ring::Frozen => ("never change", short_loop),
        Ring::Alternating => ("are never written into either buffer", short_loop),
        Ring::Uncounted => ("always have a count of 0 neighbours", short_loop),
        Ring::EmptyWindow => (
            "find an empty window, with no neighbours in it",
            "In row 0, a[r - 1:r + 2] starts at -1, which is the last row, so the slice is empty.",
        ),
        Ring::Dropped => (
            "are dead from the start",
            "They are never read, or they are cleared as though they were the border.",
        ),
    };
    Some(statement(format!("The cells along {} {fate}.", named_sides(sides)), cause, DEAD_BORDER))
}
