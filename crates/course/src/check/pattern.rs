//! One rule that turns the right answers into the student's, on every input.

use ndarray::{ArrayD, Axis, Slice};

use super::pairs::Pair;
use crate::data::Number;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pattern {
    /// Each wrong integer is off by a multiple of 2 to this power.
    Wrapped(u32),
    /// The first rows are right. Those after them are missing, or were never written.
    EndLeftOut,
    /// The values are equal, and only their type differs.
    OtherType,
    Offset(f64),
    Factor(f64),
    Squared,
    Root,
    Reversed(usize),
}

/// The expected array and the student's.
type Arrays = [ArrayD<f64>; 2];

/// There is a pair for each input, and some of them differ.
pub fn find(pairs: &[Pair]) -> Option<Pattern> {
    let arrays =
        Vec::from_iter(pairs.iter().map(|pair| [pair.expected.array(), pair.answer.array()]));
    if end_is_left_out(&arrays) {
        return Some(Pattern::EndLeftOut);
    }
    if arrays.iter().any(|[expected, yours]| expected.shape() != yours.shape()) {
        return None;
    }
    let numbers = || arrays.iter().flat_map(|[expected, yours]| expected.iter().zip(yours));
    let has_other_type = pairs.iter().any(|pair| pair.expected.dtype != pair.answer.dtype);
    if has_other_type && numbers().all(|(&expected, &yours)| is_near(expected, yours)) {
        return Some(Pattern::OtherType);
    }
    let (&right, &wrong) =
        numbers().find(|(right, wrong)| **right != 0.0 && !is_near(**right, **wrong))?;
    // Where the answers are only 0 and 1, or all alike, many rules fit by chance.
    let is_varied =
        numbers().any(|(&other, _)| ![0.0, right].contains(&other) && other.is_finite());
    let has_values = numbers().any(|(_, &yours)| yours != 0.0 && yours.is_finite());
    let holds = |rule: &dyn Fn(f64) -> f64| {
        is_varied
            && has_values
            && numbers().all(|(&expected, &yours)| is_near(rule(expected), yours))
    };
    let is_reversed = |axis: &usize| {
        arrays.iter().all(|[expected, yours]| {
            *axis < yours.ndim()
                && are_near(expected, yours.slice_axis(Axis(*axis), Slice::new(0, None, -1)))
        })
    };
    let (offset, factor) = (wrong - right, wrong / right);
    let rules: [(Pattern, &dyn Fn(f64) -> f64); 4] = [
        (Pattern::Offset(offset), &|number| number + offset),
        (Pattern::Factor(factor), &|number| number * factor),
        (Pattern::Squared, &|number| number * number),
        (Pattern::Root, &f64::sqrt),
    ];
    let rule = rules.into_iter().find(|(_, rule)| holds(rule));
    wrapped_bits(pairs)
        .map(Pattern::Wrapped)
        .or(rule.map(|(pattern, _)| pattern))
        .or_else(|| (0..3).find(is_reversed).map(Pattern::Reversed))
}

/// The size of the integers whose overflow would explain every difference. The shapes are equal.
pub fn wrapped_bits(pairs: &[Pair]) -> Option<u32> {
    let mut bits = None;
    for Pair { expected, answer, .. } in pairs {
        for numbers in expected.numbers().zip(answer.numbers()) {
            let (Number::Whole(expected), Number::Whole(yours)) = numbers else { return None };
            if expected != yours {
                let zeros = (expected - yours).trailing_zeros();
                bits = Some(zeros.min(bits.unwrap_or(zeros)));
            }
        }
    }
    [64, 32, 16, 8].into_iter().find(|&size| bits >= Some(size))
}

fn is_near(one: f64, other: f64) -> bool {
    Number::Real(one).gap(Number::Real(other)) <= 1e-5 * (1.0 + one.abs().min(other.abs()))
}

fn are_near<'a, 'b>(
    one: impl IntoIterator<Item = &'a f64>,
    other: impl IntoIterator<Item = &'b f64>,
) -> bool {
    one.into_iter().zip(other).all(|(&one, &other)| is_near(one, other))
}

/// Some input must show many right rows before many that are left out, or this could be chance.
fn end_is_left_out(arrays: &[Arrays]) -> bool {
    const MANY: usize = 4;
    let mut is_shown = false;
    for [expected, yours] in arrays {
        if expected.ndim() == 0 || yours.shape().get(1..) != expected.shape().get(1..) {
            return false;
        }
        let rows = || expected.outer_iter().zip(yours.outer_iter());
        let right = rows().take_while(|(expected, yours)| are_near(expected, yours)).count();
        let mut rest = yours.outer_iter().skip(right).flatten();
        let filler = rest.next();
        if yours.len() > expected.len() || rest.any(|number| Some(number) != filler) {
            return false;
        }
        let rows_left = expected.len_of(Axis(0)) - right;
        is_shown |= right >= MANY && rows_left >= MANY;
    }
    is_shown
}

#[cfg(test)]
mod tests {
    use ndarray::aview1;

    use super::*;
    use crate::data::Value;

    fn pattern(expected: &[f64], yours: &[f64]) -> Option<Pattern> {
        let [expected, answer] =
            [expected, yours].map(|it| Value::of("i64", aview1(it).into_dyn()));
        find(&[Pair { place: Default::default(), expected, answer }])
    }

    #[test]
    fn a_rule_must_hold_for_every_value() {
        let right = [1.0, 4.0, 9.0];
        assert_eq!(pattern(&right, &[0.0, 3.0, 8.0]), Some(Pattern::Offset(-1.0)));
        assert_eq!(pattern(&right, &[-1.0, -4.0, -9.0]), Some(Pattern::Factor(-1.0)));
        assert_eq!(pattern(&right, &[1.0, 16.0, 81.0]), Some(Pattern::Squared));
        assert_eq!(pattern(&right, &[1.0, 2.0, 3.0]), Some(Pattern::Root));
        assert_eq!(pattern(&right, &[9.0, 4.0, 1.0]), Some(Pattern::Reversed(0)));
        assert_eq!(pattern(&right, &[0.0, 3.0, 9.0]), None);
        assert_eq!(pattern(&right, &[0.0, 0.0, 0.0]), None);
    }

    #[test]
    fn an_overflow_leaves_multiples_of_its_size() {
        assert_eq!(pattern(&[5.0, 65540.0], &[5.0, 4.0]), Some(Pattern::Wrapped(16)));
        assert_eq!(pattern(&[260.0, 65540.0], &[4.0, 4.0]), Some(Pattern::Wrapped(8)));
        assert_eq!(pattern(&[6.0, 65540.0], &[5.0, 4.0]), None);
    }
}
