//! Where to start, and the exercise of our own course that practises it.

use veclife_common::wording::counted;

use super::{join, lines, percent};
use crate::check::plan::Plan;
use crate::protocol::plan::{Detour, Kind, Way};
use crate::source::Source;

/// Below this share of the time, a loop's end cannot even make the function a third faster.
const SMALL_SHARE: f64 = 0.25;

pub fn words(plan: &Plan, source: &Source) -> String {
    let Some(first) = plan.first_step() else { return no_step(plan) };
    let place = |position: usize| source.place(plan.loops[position].line);
    let mut sentences = vec![format!("Start with the loop on {}.", place(first))];
    if plan.loops[first].detour().is_some() {
        sentences.push("It is sequential, so follow the steps above.".into());
    }
    if let Some(words) = inside_out(plan, first, source) {
        sentences.push(words);
    } else if plan.inside(first).any(|inner| plan.is_short(inner)) {
        sentences
            .push("A short loop inside it may stay, if each turn works on whole arrays.".into());
    }
    if plan.is_short(first) {
        let turns = counted(plan.loops[first].most_turns, "turn");
        sentences.push(format!(
            "It never had more than {turns}, so time the new code before you keep it."
        ));
    }
    if let Some(share) = plan.share(first).filter(|&share| share < SMALL_SHARE) {
        sentences
            .push(format!("It takes only {} of the time, so the gain is small.", percent(share)));
    }
    let (can_go, stay): (Vec<usize>, Vec<usize>) =
        plan.outwards(first).skip(1).partition(|&outer| plan.loops[outer].can_go());
    if !can_go.is_empty() {
        sentences.push(format!("Then go outwards, to {}.", lines(plan, &can_go, source)));
    }
    let is_independent =
        |&outer: &usize| matches!(plan.loops[outer].kind, Kind::Independent { .. });
    if matches!(plan.loops[first].kind, Kind::Scatter) && can_go.iter().any(is_independent) {
        sentences.push(
            "Each outer turn then gets a row of totals: `np.add.at(totals, (rows, places), values)`.".into(),
        );
    }
    if !stay.is_empty() {
        sentences
            .push(format!("The new code stays inside the loop on {}.", lines(plan, &stay, source)));
    }
    join(sentences)
}

/// For a loop that can go, around one that must stay.
pub fn inside_out(plan: &Plan, outer: usize, source: &Source) -> Option<String> {
    let inner = staying_inside(plan, outer)?;
    let [outer_place, inner_place] = [outer, inner].map(|at| source.place(plan.loops[at].line));
    let mask = if ends_unevenly(plan, inner) {
        " A mask can say which of those are not finished yet."
    } else {
        ""
    };
    Some(format!(
        "Keep only the inner loop, on {inner_place}. Make its variables arrays, with one value for \
         each turn of {outer_place}.{mask}"
    ))
}

fn no_step(plan: &Plan) -> String {
    let kinds = || plan.loops.iter().map(|found| &found.kind);
    if plan.loops.iter().any(|found| found.has_text && found.can_go()) {
        "The loops that could be removed work on text, so it is reasonable to leave this function as it is."
    } else if kinds().any(|kind| matches!(kind, Kind::Unknown { .. })) {
        "We saw no loop that can be removed."
    } else {
        "No loop can be removed, unless you find another way to get the same answer. To make these turns \
         faster, use numba, or port the function to Rust."
    }
    .into()
}

fn staying_inside(plan: &Plan, position: usize) -> Option<usize> {
    let stays =
        |&inner: &usize| matches!(plan.loops[inner].kind, Kind::Sequential { detour: None, .. });
    plan.inside(position).find(stays)
}

fn ends_unevenly(plan: &Plan, position: usize) -> bool {
    plan.loops[position].is_while || plan.loops[position].exit.is_some()
}

pub fn exercise(plan: &Plan) -> Option<&'static str> {
    let first = plan.first_step()?;
    let found = &plan.loops[first];
    let slices = || plan.slices.iter().filter(|slice| slice.loops.contains(&found.line));
    let is_shifted = |numpy: &str| numpy.contains(|letter: char| letter.is_ascii_digit());
    Some(match (&found.kind, staying_inside(plan, first)) {
        (_, Some(inner)) if ends_unevenly(plan, inner) => "mandelbrot",
        (_, Some(_)) => "many-series",
        (Kind::Reduction, _) if found.totals[0].way == Way::First => "random-walks",
        (Kind::Reduction, _) if found.totals[0].keeps_its_place => "nearest-centre",
        (Kind::Reduction, _) => "softmax",
        (Kind::Sequential { detour: Some(Detour::Shift), .. }, _) => "differences",
        (Kind::Sequential { .. }, _) => "fill-forward",
        (Kind::Scan, _) => "summed-area",
        (Kind::Scatter, _) => "group-sums",
        _ if slices().any(|slice| slice.numpy.contains("None")) => "outer-compare",
        _ => match slices().find(|slice| is_shifted(index_of(&slice.numpy))) {
            Some(slice) if slice.loops.len() > 1 => "neighbours",
            Some(_) => "differences",
            None if found.has_if => "where",
            None => "clamp",
        },
    })
}

fn index_of(slice: &str) -> &str {
    slice.rsplit_once('[').map_or(slice, |(_, index)| index)
}
