//! Small tasks that one slice solves. Any slice that gives the right array is accepted.

use serde::Serialize;
use veclife_common::wording::counted;

use super::Selection;
use crate::Verdict;
use crate::shapes::tuple;

#[derive(Serialize)]
pub struct Challenge {
    task: &'static str,
    hint: &'static str,
    pub solution: &'static str,
}

pub const CHALLENGES: [Challenge; 6] = [
    Challenge {
        task: "Select the field without its border.",
        hint: "Leave out the first and the last of each axis. The last has the index `-1`.",
        solution: "1:-1, 1:-1",
    },
    Challenge {
        task: "Select the south-east neighbours.",
        hint: "The field starts at row 1 and column 1. Start one row lower and one column \
               further right, and go on to the end.",
        solution: "2:, 2:",
    },
    Challenge {
        task: "Select the west neighbours.",
        hint: "Take the rows of the field. The columns start one earlier, and stop one earlier.",
        solution: "1:-1, :-2",
    },
    Challenge {
        task: "Select the bottom row of the field, without the border.",
        hint: "Row `-1` is the border. A single number picks one row.",
        solution: "-2, 1:-1",
    },
    Challenge {
        task: "Select every second column of the field, starting with its first.",
        hint: "A third number is the step: `start:stop:step`.",
        solution: "1:-1, 1:-1:2",
    },
    Challenge {
        task: "Select the field upside down.",
        hint: "Start at the field's last row and step by `-1`. The row where you stop is left out.",
        solution: "-2:0:-1, 1:-1",
    },
];

pub fn verdict(found: &Selection, wanted: &Selection) -> Verdict {
    let only_in = |a: &Selection, b: &Selection| {
        a.places.iter().filter(|place| !b.places.contains(place)).count()
    };
    // One row may be picked by a number or by a range, so it may have one axis or two.
    let (rows, columns) = wanted.rows_and_columns();
    let has_right_shape = found.shape == wanted.shape || found.shape == [rows.len(), columns.len()];
    Verdict::unsolved(match (only_in(wanted, found), only_in(found, wanted)) {
        (0, 0) if !has_right_shape => format!(
            "These are the right cells, but with an extra axis. The shape is `{}`, and it should \
             be `{}`.",
            tuple(&found.shape),
            tuple(&wanted.shape)
        ),
        (0, 0) if found.places == wanted.places => return Verdict::solved(),
        (0, 0) => "These are the right cells, but in the wrong order.".into(),
        (missing, 0) => format!("Not yet: {} missing.", counted(missing, "cell")),
        (0, extra) => format!("Not yet: {} too many.", counted(extra, "cell")),
        (missing, extra) => {
            format!("Not yet: {} missing, and {extra} too many.", counted(missing, "cell"))
        }
    })
}
