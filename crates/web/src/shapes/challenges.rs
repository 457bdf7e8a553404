//! Small tasks in which `a` is given, and the reader chooses the shape of `b`.

use serde::Serialize;

use super::{Outcome, add, parse, tuple};
use crate::Verdict;

#[derive(Serialize)]
pub struct Challenge {
    task: &'static str,
    hint: &'static str,
    a: &'static str,
    solution: &'static str,
}

pub const CHALLENGES: [Challenge; 5] = [
    Challenge {
        task: "`b` holds 3 values. Add one of them to each row of `a`.",
        hint: "The shapes are lined up from the right, so a 3 alone meets the 4. Give `b` a last \
               axis that can stretch.",
        a: "3, 4",
        solution: "3, 1",
    },
    Challenge {
        task: "`b` holds the sum of each row of `a`. Make each row meet its own sum.",
        hint: "`a.sum(axis=1)` has the shape `(3,)`, and that meets the columns. Which shape does \
               `keepdims=True` give?",
        a: "3, 3",
        solution: "3, 1",
    },
    Challenge {
        task: "It is a picture of 2 by 4 pixels, with 3 colours. `b` holds one value for each pixel.",
        hint: "The colours are the last axis, and each value of `b` must stretch along it.",
        a: "2, 4, 3",
        solution: "2, 4, 1",
    },
    Challenge {
        task: "`b` holds 4 corrections. Add each one to its own value of `a`.",
        hint: "Try `(4,)` first. There is no error, but every value meets every correction.",
        a: "4, 1",
        solution: "4, 1",
    },
    Challenge {
        task: "It holds 4 points, and `b` holds 3 centres, each with 2 coordinates. For pairwise \
               distances, make every centre meet every point.",
        hint: "The coordinates must line up, and the centres need an axis of their own. Then the \
               distances are `np.sqrt(((a - b) ** 2).sum(axis=2))`.",
        a: "4, 2",
        solution: "3, 1, 2",
    },
];

pub fn verdict(number: usize, b: &str) -> Result<Verdict, String> {
    let Challenge { a, solution, .. } = CHALLENGES.get(number).ok_or("no such challenge")?;
    let count = |shape: &[usize]| shape.iter().map(|&length| length as u128).product::<u128>();
    let mut shape = parse(b, "b")?;
    let right = parse(solution, "b")?;
    let (found, wanted) = (count(&shape), count(&right));
    // An axis of length 1 at the front changes nothing, since broadcasting adds it anyway.
    while shape.len() > right.len() && shape[0] == 1 {
        shape.remove(0);
    }
    let message = match add(a, b)?.outcome {
        _ if shape == right => return Ok(Verdict::solved()),
        _ if found != wanted => {
            format!("`b` must hold {wanted} values, and this shape holds {found}")
        }
        Outcome::Errors { .. } => "the shapes do not fit".into(),
        Outcome::Shape(result) => {
            format!(
                "there is no error, but the result of shape `{}` is not the one asked for",
                tuple(&result)
            )
        }
    };
    Ok(Verdict::unsolved(format!("Not yet: {message}.")))
}
