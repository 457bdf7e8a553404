//! The words and the picture for a wrong answer.

use veclife_common::page::{Block, prose};
use veclife_common::wording::{counted, printable};

use super::arrays::{self, Differences, answer_name, array_panel, one_line, panel};
use super::cause;
use super::numbers::{apart, exact, rough};
use crate::check::finding::Scene;
use crate::check::mismatch::{AxisFault, Fault, Mismatch};
use crate::check::pairs::{Pair, Unlikeness};
use crate::check::pattern::{Pattern, wrapped_bits};
use crate::data::{Data, Kind, Value, tuple};

/// One sentence for each fault.
pub fn summary(mismatch: &Mismatch) -> String {
    Vec::from_iter(mismatch.faults.iter().map(|fault| describe(fault, mismatch))).join(" ")
}

fn describe(fault: &Fault, mismatch: &Mismatch) -> String {
    match fault {
        Fault::Axis(fault) => axis(fault),
        Fault::NotInPlace(name) => {
            let name = printable(name);
            format!(
                "Your function must write its answer into `{name}`, but it left `{name}` as it was."
            )
        }
        Fault::InPart => {
            format!("The difference is in {}.", printable(&mismatch.place.to_string()))
        }
        Fault::ChangedInput(name) => format!(
            "Your function changed its input `{}`, which the caller still needs. Work on a copy. \
             A slice is not a copy, and neither is a second name for it.",
            printable(name)
        ),
        Fault::Unlike(how) => unlike(how, mismatch),
        Fault::Shape | Fault::Dtype | Fault::Values => match arrays_of(mismatch) {
            Some([expected, answer]) if *fault == Fault::Shape => shapes(expected, answer),
            Some([expected, answer]) if *fault == Fault::Dtype => types(expected, answer),
            Some([expected, answer]) => values(expected, answer, mismatch.differing[0]),
            None => String::new(),
        },
    }
}

/// The expected array and the student's, if both are arrays.
fn arrays_of(mismatch: &Mismatch) -> Option<[&Value; 2]> {
    Some([mismatch.expected.as_array()?, mismatch.answer.as_array()?])
}

fn axis(fault: &AxisFault) -> String {
    match fault {
        AxisFault::Transposed => {
            "Each axis is in the place of the other: your answer is transposed.".into()
        }
        AxisFault::Other => {
            "Your function works along the wrong axis. Axis 0 runs down a column, and \
                             axis 1 runs along a row."
                .into()
        }
        AxisFault::Missing => {
            "Your function works on the whole array, where it should work along one axis.".into()
        }
        AxisFault::Kept { yours, expected } => {
            format!(
                "A wrong axis is kept or removed: your answers have shape {yours}, not {expected}."
            )
        }
    }
}

fn unlike(how: &Unlikeness, Mismatch { place, expected, answer, .. }: &Mismatch) -> String {
    let single = |data: &Data| {
        data.as_array().map_or_else(|| one_line(data), |value| exact(value.number(0), value.kind()))
    };
    let [yours, right] = [answer, expected].map(|data| printable(&data.description()));
    match how {
        _ if place.is_the_result() && *answer == Data::Text("None".into()) => {
            format!(
                "Your function returns None, and it should return {right}. Does it end with `return`?"
            )
        }
        Unlikeness::Form if place.is_the_result() => {
            format!("Your function returns {yours}, and it should return {right}.")
        }
        Unlikeness::Form => format!("It is {yours}, and it should be {right}."),
        Unlikeness::Value => {
            format!("Your answer is {}, and it should be {}.", single(answer), single(expected))
        }
        Unlikeness::Length { yours, expected } => {
            format!("Your answer has {}, and it should have {expected}.", counted(*yours, "item"))
        }
        Unlikeness::Lacks(name) => format!("Your answer lacks the entry {}.", printable(name)),
        Unlikeness::HasExtra(name) => {
            format!("Your answer has the entry {}, and the loop's does not.", printable(name))
        }
    }
}

fn shapes(expected: &Value, answer: &Value) -> String {
    let [yours, right] = [answer, expected].map(|value| match &value.shape[..] {
        [] => "() (one number)".into(),
        sides => tuple(sides),
    });
    format!("The shape is {yours}, and it should be {right}.")
}

fn types(expected: &Value, answer: &Value) -> String {
    format!(
        "The dtype (the type of the values) is {}, and it should be {}{}.",
        printable(&answer.dtype),
        expected.dtype,
        if expected.kind() == Kind::Integer { " or another integer type" } else { "" }
    )
}

fn values(expected: &Value, answer: &Value, position: usize) -> String {
    let [yours, right] =
        apart([answer, expected].map(|value| (value.number(position), value.kind())));
    match &expected.index(position)[..] {
        [] => format!("Your answer is {yours}, and it should be {right}."),
        index => format!("The value at {index:?} is {yours}, and it should be {right}."),
    }
}

/// The inputs, and under them the two answers.
pub fn picture(scene: &Scene, mismatch: &Mismatch) -> Vec<Block> {
    let Mismatch { place, expected, answer, differing, .. } = mismatch;
    let [expected_name, your_name] = ["expected", "yours"].map(|whose| answer_name(whose, place));
    let (focus, answers) = match arrays_of(mismatch).zip(differing.first()) {
        Some(([expected, answer], &first)) => {
            let focus = expected.index(first);
            let from =
                |other, is_marked| Some(Differences { other, positions: differing, is_marked });
            let answers = [
                array_panel(&expected_name, expected, &focus, from(answer, false)),
                array_panel(&your_name, answer, &focus, from(expected, true)),
            ];
            (focus, answers)
        }
        None => {
            (Vec::new(), [panel(&expected_name, expected, &[]), panel(&your_name, answer, &[])])
        }
    };
    let mut blocks =
        vec![Block::Tables(arrays::inputs(&scene.inputs, &focus)), Block::Tables(answers.into())];
    if !focus.is_empty() {
        blocks.push(Block::Legend(" * marks a value that differs"));
    }
    blocks
}

/// How much of the answer is wrong, and what is known about rounding.
pub fn extent(mismatch: &Mismatch) -> Option<Block> {
    /// A relative difference up to this could come from rounding in some other method.
    const SMALL: f64 = 1e-3;
    let ([expected, answer], differing) = (arrays_of(mismatch)?, &mismatch.differing);
    let gap = |&position: &usize| expected.number(position).gap(answer.number(position));
    let largest = differing.iter().map(gap).reduce(f64::max)?;
    let mut text = format!("Values that differ: {} of {}.", differing.len(), expected.cells());
    if largest.is_finite() {
        text += &format!(" Among those, the largest difference is {}.", rough(largest));
    }
    let pair =
        Pair { place: Default::default(), expected: expected.clone(), answer: answer.clone() };
    if let Some(bits) = wrapped_bits(&[pair]) {
        text += &format!(" {}", cause::pattern(Pattern::Wrapped(bits)));
    }
    let is_small = |position: &usize| gap(position) <= SMALL * expected.number(*position).size();
    if let Some(spread) = mismatch.sensitivity {
        text += &format!(
            " The loop itself is sensitive here: when its floats are moved in their last digit, its \
             own answer changes by {}. So it magnifies rounding, or a value lies on a threshold. \
             To tell rounding from a mistake, use fewer steps or other values in `inputs`.",
            rough(spread)
        );
    } else if !expected.kind().is_exact() && differing.iter().all(is_small) {
        text += " That is small, but it is more than is allowed for rounding. If your version is meant \
                 to be less exact, allow that with --rtol or --atol.";
    }
    Some(prose(text))
}
