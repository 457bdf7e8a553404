//! Small tasks in which `a` is given, and the reader chooses the shape of `b`.

use serde::Serialize;

use super::{Drawn, Operation, Outcome, add, add_values, count, parse, tuple};
use crate::Verdict;

#[derive(Serialize)]
pub struct Challenge {
    task: &'static str,
    hint: &'static str,
    a: &'static str,
    solution: &'static str,
    /// What `b` holds, if the task says so. Otherwise it holds 10, 20, 30.
    #[serde(skip)]
    values: Option<&'static [usize]>,
}

pub const CHALLENGES: [Challenge; 5] = [
    Challenge {
        task: "`b` holds 3 values. Add one of them to each row of `a`.",
        hint: "The shapes are lined up from the right, so a 3 alone meets the 4. Give `b` a last \
               axis that can stretch.",
        a: "3, 4",
        solution: "3, 1",
        values: None,
    },
    Challenge {
        task: "`b` holds the sum of each row of `a`. Make each row meet its own sum.",
        hint: "`a.sum(axis=1)` has the shape `(3,)`, and that meets the columns. Which shape does \
               `keepdims=True` give?",
        a: "3, 3",
        solution: "3, 1",
        values: Some(&[1 + 2 + 3, 4 + 5 + 6, 7 + 8 + 9]),
    },
    Challenge {
        task: "It is a picture of 2 by 4 pixels, with 3 colours. `b` holds one value for each pixel.",
        hint: "The colours are the last axis, and each value of `b` must stretch along it.",
        a: "2, 4, 3",
        solution: "2, 4, 1",
        values: None,
    },
    Challenge {
        task: "`b` holds 4 corrections. Add each one to its own value of `a`.",
        hint: "Try `(4,)` first. There is no error, but every value meets every correction.",
        a: "4, 1",
        solution: "4, 1",
        values: None,
    },
    Challenge {
        task: "It holds 4 points, and `b` holds 3 centres, each with 2 coordinates. For pairwise \
               distances, make every centre meet every point.",
        hint: "The coordinates must line up, and the centres need an axis of their own. Then the \
               distances are `np.sqrt(((a - b) ** 2).sum(axis=2))`.",
        a: "4, 2",
        solution: "3, 1, 2",
        values: None,
    },
];

fn challenge(number: usize) -> Result<&'static Challenge, String> {
    CHALLENGES.get(number).ok_or("there is no such challenge".into())
}

/// The challenge's `a + b`, with `b` in the reader's shape. The shape must suit the task's values.
pub fn attempt(number: usize, b: &str) -> Result<Operation, String> {
    let Challenge { a, values, .. } = challenge(number)?;
    let Some(values) = values else { return add(a, b) };
    let shape = parse(b, "b")?;
    if count(&shape) != values.len() as u128 {
        return Err(wrong_count(values.len() as u128, count(&shape)));
    }
    Ok(add_values(parse(a, "a")?, shape, |index| values[index]))
}

pub fn verdict(number: usize, b: &str) -> Result<Verdict, String> {
    let not_yet = |why: String| Ok(Verdict::unsolved(format!("Not yet: {why}.")));
    let solution = challenge(number)?.solution;
    let (wanted_count, found_count) = (count(&parse(solution, "b")?), count(&parse(b, "b")?));
    if found_count != wanted_count {
        return not_yet(wrong_count(wanted_count, found_count));
    }
    let (wanted, found) = (attempt(number, solution)?, attempt(number, b)?);
    let (Outcome::Shape(wanted_shape), Outcome::Shape(shape)) = (&wanted.outcome, &found.outcome)
    else {
        return not_yet("the shapes do not fit".into());
    };
    if shape != wanted_shape {
        return not_yet(format!(
            "there is no error, but the result has the shape `{}`, and it should have `{}`",
            tuple(shape),
            tuple(wanted_shape)
        ));
    }
    match wrong_meeting(&found.drawn, &wanted.drawn) {
        Some(meeting) => not_yet(format!("the result has the right shape, but {meeting}")),
        None => Ok(Verdict::solved()),
    }
}

fn wrong_count(wanted: u128, found: u128) -> String {
    format!("`b` must hold {wanted} values, and this shape holds {found}")
}

/// The first value of `a` that meets another value of `b` than it should. The search starts at the
/// first cell of the last row, which is the cell that the diagram lights up.
fn wrong_meeting(found: &[Drawn], wanted: &[Drawn]) -> Option<String> {
    let (a, b, right_b) = (&found[0], &found[1], &wanted[1]);
    let (cells, width) = (a.values.len(), a.shape.last()?);
    let mut places = (cells - width..cells).chain(0..cells);
    let place = places.find(|&place| b.values[place] != right_b.values[place])?;
    Some(format!(
        "the {} in `a` meets {}, and it should meet {}",
        a.values[place], b.values[place], right_b.values[place]
    ))
}
