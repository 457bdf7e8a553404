//! The words for the cause of a wrong answer.

use veclife_common::wording::printable;

use super::numbers::exact;
use crate::check::finding::Cause;
use crate::check::pattern::Pattern;
use crate::data::{Kind, Number};
use crate::protocol::Edit;
use crate::source::Source;

pub fn title(cause: &Cause) -> &'static str {
    match cause {
        Cause::Trap(_) => "Your answers are those of a known mistake",
        Cause::Found { .. } => "What further tests show",
    }
}

pub fn words(cause: &Cause, source: &Source) -> String {
    match cause {
        Cause::Trap(says) => says.clone(),
        Cause::Found { pattern: found, repair: edit } => {
            let sentences = found.map(pattern).into_iter();
            Vec::from_iter(sentences.chain(edit.iter().map(|edit| repair(edit, source)))).join(" ")
        }
    }
}

fn repair(Edit { line, old, new }: &Edit, source: &Source) -> String {
    let change = match new.as_str() {
        "pass" => format!("without `{old}`"),
        _ => {
            let [old, new] = around_the_change([old, new]);
            format!("with `{new}` in place of `{old}`")
        }
    };
    let place = source.place(*line);
    printable(&format!("Look at {place}: {change}, every answer that was tried is right."))
}

/// Two pieces of code, without most of a long start or end that they share.
fn around_the_change(both: [&str; 2]) -> [String; 2] {
    const WORDS_KEPT: usize = 4;
    let [old, new] = both.map(|code| Vec::from_iter(code.split_inclusive([' ', '(', ')'])));
    let start = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let ends = old[start..].iter().rev().zip(new[start..].iter().rev());
    let end = ends.take_while(|(old, new)| old == new).count();
    let [start, end] =
        [start, end].map(|same| if same > 2 * WORDS_KEPT { same - WORDS_KEPT } else { 0 });
    let [before, after] = [start, end].map(|cut| if cut > 0 { "..." } else { "" });
    [old, new].map(|words| format!("{before}{}{after}", words[start..words.len() - end].concat()))
}

pub fn pattern(pattern: Pattern) -> String {
    let written = |number| exact(Number::Real(number), Kind::Float);
    match pattern {
        Pattern::Wrapped(bits) => format!(
            "Every wrong value is off by a multiple of {}. That is what an overflow does: an \
             integer of {bits} bits wraps around when a result does not fit. Use a wider type \
             before you add, multiply or take a power.",
            1u128 << bits
        ),
        Pattern::EndLeftOut => "The start of your answer is right, but the last part is left out. \
                                If you work in chunks, the last one may be shorter than the others."
            .into(),
        Pattern::OtherType => {
            "The values are right, and only their type differs. `astype` converts an \
                               array, and `np.zeros` takes a type after the shape."
                .into()
        }
        Pattern::Offset(offset) => format!(
            "Every value is too {} by {}.",
            if offset < 0.0 { "small" } else { "large" },
            written(offset.abs())
        ),
        Pattern::Factor(factor) if written(factor) == "-1" => {
            "Every value has the wrong sign, as if a subtraction were the wrong way round.".into()
        }
        Pattern::Factor(factor) => {
            format!("Every value is {} times the right one.", written(factor))
        }
        Pattern::Squared => "Every value is the square of the right one.".into(),
        Pattern::Root => "Every value is the square root of the right one.".into(),
        Pattern::Reversed(axis) => {
            format!("The values are right, but their order along axis {axis} is reversed.")
        }
    }
}
