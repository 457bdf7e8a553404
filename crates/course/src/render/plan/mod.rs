//! A plan in a student's words: the loops as they are nested, and what to do with each.

mod advice;
mod evidence;
mod first_step;
mod sketch;

use std::collections::BTreeSet;

use serde_json::{Value as Json, json};
use veclife_common::page::{Block, Page, heading, prose};
use veclife_common::text::WIDTH;
use veclife_common::wording::{counted, printable};

use super::{page, shorten};
use crate::check::plan::Plan;
use crate::protocol::plan::{Code, Loop, Slice};
use crate::source::Source;

const MOST_LINES: usize = 6;
const MOST_LETTERS: usize = 48;
const OTHER_FILES: &str = "Some loops ran in a file that this one imports. For a plan of those, give that file as the loop.";

/// Who the plan is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    Owner,
    /// The function was followed on the one call that its owner gave.
    OwnerOfOneExample,
    /// It is the hint of an exercise.
    Student,
}

pub fn plan(function: &str, source: &Source, plan: &Plan, reader: Reader) -> Page {
    let title = format!("A plan for {}", printable(function));
    if plan.loops.is_empty() {
        let words = match plan.has_others {
            true => OTHER_FILES,
            false => "Python ran no loop of yours, so there is none to remove.",
        };
        let blocks = [prose(words)].into_iter().chain(heaviest_lines(plan, source));
        return page(title, blocks.chain(unreached(plan, source)).collect());
    }
    let all = Vec::from_iter(0..plan.loops.len());
    let mut blocks = vec![nest(plan, source)];
    blocks.extend(plan.has_others.then(|| prose(OTHER_FILES)));
    blocks.extend(each_loop(plan, &all, source));
    for same_loops in plan.slices.chunk_by(|one, other| one.loops == other.loops) {
        blocks.extend(slices(same_loops, source));
    }
    blocks.extend(unsliced(plan));
    blocks.extend(sketch::drawing(plan, source));
    blocks.extend([heading("What was tested"), prose(grounds(plan, reader))]);
    blocks.extend(unreached(plan, source));
    blocks.extend([heading("The first step"), prose(first_step::words(plan, source))]);
    if let Some(name) = first_step::exercise(plan).filter(|_| reader != Reader::Student) {
        let show = match source.is_live() {
            true => format!("veclife.learn.show(\"{name}\")"),
            false => format!("veclife learn show {name} --lang numpy"),
        };
        blocks.push(prose(format!(
            "Give your new version as a candidate, to check it. An exercise practises this step: `{show}`"
        )));
    }
    page(title, blocks)
}

/// For a report that refuses a `line`: the kinds of the loops that have it.
pub fn loops_around(plan: &Plan, line: usize, source: &Source) -> Vec<Block> {
    let mut around = plan.around(line);
    around.reverse();
    let mut blocks = each_loop(plan, &around, source);
    let (can_go, stay): (Vec<usize>, Vec<usize>) =
        around.iter().partition(|&&at| plan.loops[at].can_go());
    match can_go.iter().rev().find_map(|&at| first_step::inside_out(plan, at, source)) {
        Some(words) => blocks.push(prose(words)),
        None if can_go.is_empty() && !stay.is_empty() => {
            blocks.push(prose("To do without it, you need another way to the same answer."));
        }
        None => {}
    }
    let is_in_one = |code: &&Code| {
        around.iter().any(|&at| code.line.is_some_and(|line| plan.loops[at].covers(line)))
    };
    if let Some(Code { line: Some(line), .. }) = plan.unreached.iter().find(is_in_one) {
        blocks.push(prose(format!(
            "The code on {} never ran, so this says nothing about it.",
            source.place(*line)
        )));
    }
    blocks
}

/// Code with the numbers of its lines.
pub fn numbered(code: &str) -> Block {
    let line = |(number, text): (usize, &str)| {
        format!("{number:4}  {}", printable(&text.replace('\t', "    ")))
    };
    Block::Code((1..).zip(code.lines()).map(line).collect())
}

pub fn json(plan: &Plan, source: &Source) -> [Json; 2] {
    let one_loop = |(position, found): (usize, &Loop)| {
        let (cell, line) = source.locate(found.line);
        json!({
            "line": line,
            "kind": found.kind.name(),
            "evidence": evidence::evidence(found, source),
            "cell": cell,
            "depth": plan.outwards(position).count() - 1,
            "share": plan.share(position),
        })
    };
    let slice = |Slice { line, text, numpy, rust, .. }: &Slice| {
        let (cell, line) = source.locate(*line);
        json!({ "line": line, "text": text, "numpy": numpy, "rust": rust, "cell": cell })
    };
    [plan.loops.iter().enumerate().map(one_loop).collect(), plan.slices.iter().map(slice).collect()]
}

fn join(sentences: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(sentences.into_iter().filter(|sentence| !sentence.is_empty())).join(" ")
}

fn cut(text: &str, most: usize) -> String {
    printable(&shorten(text, most))
}

fn code_span(text: &str) -> String {
    format!("`{}`", cut(&text.replace('`', "'"), MOST_LETTERS))
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// Such as "line 7", or "line 7 and line 9".
fn lines(plan: &Plan, positions: &[usize], source: &Source) -> String {
    places(positions.iter().map(|&position| plan.loops[position].line), source)
}

fn places(lines: impl IntoIterator<Item = usize>, source: &Source) -> String {
    let places =
        Vec::from_iter(BTreeSet::from_iter(lines).into_iter().map(|line| source.place(line)));
    match places.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => places.concat(),
    }
}

fn nest(plan: &Plan, source: &Source) -> Block {
    let row = |position: usize| {
        let Loop { line, text, kind, .. } = &plan.loops[position];
        let share = plan.share(position).map(percent).unwrap_or_default();
        let indent = "  ".repeat(plan.outwards(position).count() - 1);
        let code = cut(&format!("{indent}{text}"), MOST_LETTERS);
        format!("{:4}  {share:>4}  {:11}  {code}", source.locate(*line).1, kind.name())
    };
    let header = "line  time  kind         loop".to_owned();
    Block::Code([header].into_iter().chain((0..plan.loops.len()).map(row)).collect())
}

/// Loops of which the same is to be said share a paragraph.
fn each_loop(plan: &Plan, positions: &[usize], source: &Source) -> Vec<Block> {
    let mut paragraphs: Vec<(Vec<String>, Vec<usize>)> = Vec::new();
    for &position in positions {
        let found = &plan.loops[position];
        let both = [evidence::evidence(found, source), advice::advice(found)];
        let words = if found.totals.is_empty() { vec![join(both)] } else { both.into() };
        match paragraphs.iter_mut().find(|(known, _)| *known == words) {
            Some((_, group)) => group.push(position),
            None => paragraphs.push((words, vec![position])),
        }
    }
    let paragraph = |(words, group): (Vec<String>, Vec<usize>)| {
        let (place, kind) = (lines(plan, &group, source), plan.loops[group[0]].kind.name());
        let title = match group[..] {
            [_] => format!("The loop on {place}: {kind}"),
            _ => format!("The loops on {place}: each is {kind}"),
        };
        [heading(&title)].into_iter().chain(words.into_iter().map(prose))
    };
    paragraphs.into_iter().flat_map(paragraph).collect()
}

fn slices(slices: &[Slice], source: &Source) -> [Block; 2] {
    let header = ["line", "in the loop", "numpy", "Rust"].map(String::from);
    let row = |Slice { line, text, numpy, rust, .. }: &Slice| {
        [source.locate(*line).1.to_string(), printable(text), printable(numpy), printable(rust)]
    };
    let rows = Vec::from_iter([header].into_iter().chain(slices.iter().map(row)));
    let [_, text_width, numpy_width, rust_width] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)
    });
    let fits = 12 + text_width + numpy_width + rust_width <= WIDTH;
    let mut lines = Vec::new();
    for [line, text, numpy, rust] in &rows {
        match fits {
            true => {
                lines.push(format!("{line:>4}  {text:text_width$}  {numpy:numpy_width$}  {rust}"))
            }
            false => lines.extend([
                format!("{line:>4}  {text:text_width$}  {numpy}"),
                format!("{:4}  {:text_width$}  {rust}", "", ""),
            ]),
        }
    }
    let title = format!("Slices that do all turns of {}", places(slices[0].loops.clone(), source));
    [heading(&title), Block::Code(lines)]
}

fn unsliced(plan: &Plan) -> impl Iterator<Item = Block> {
    let reasons = [
        (
            true,
            "is used only in some turns. So compute it for every turn where its index is valid, and choose with a mask.",
        ),
        (
            false,
            "has no slice. We found none that gives the same cells, in the same order, on every input.",
        ),
    ];
    reasons.into_iter().filter_map(|(skips_turns, reason)| {
        let found = plan.unsliced.iter().filter(|found| found.skips_turns == skips_turns);
        let texts = BTreeSet::from_iter(found.take(MOST_LINES).map(|found| code_span(&found.text)));
        let each = if texts.len() > 1 { "Each of " } else { "" };
        (!texts.is_empty())
            .then(|| prose(format!("{each}{} {reason}", Vec::from_iter(texts).join(", "))))
    })
}

fn grounds(plan: &Plan, reader: Reader) -> String {
    let inputs = match (&plan.sizes[..], reader) {
        ([first, .., last], Reader::Owner | Reader::Student) if first < last => {
            format!("{}, with n from {first} to {last}", counted(plan.sizes.len(), "input"))
        }
        ([first, ..], Reader::Owner | Reader::Student) => {
            format!("{}, with n = {first}", counted(plan.sizes.len(), "input"))
        }
        _ => "your example".into(),
    };
    let cut_short = match plan.cut_short {
        0 => String::new(),
        calls => format!("{} could not be watched to the end.", counted(calls, "call")),
    };
    let slices = match plan.slices.is_empty() {
        true => "",
        false => "Each slice has exactly the cells that the loop touched on the smaller inputs.",
    };
    join([
        format!("Every read and write was watched on {inputs}."),
        cut_short,
        slices.into(),
        "On other inputs, a turn may need more from earlier turns.".into(),
    ])
}

fn unreached(plan: &Plan, source: &Source) -> Vec<Block> {
    if plan.unreached.is_empty() {
        return Vec::new();
    }
    let line = |Code { line, text }: &Code| {
        format!("{}: {}", source.place(line.unwrap_or(0)), cut(text, MOST_LETTERS))
    };
    vec![
        prose("This code never ran, so the plan says nothing about it:"),
        Block::Code(plan.unreached.iter().take(MOST_LINES).map(line).collect()),
    ]
}

fn heaviest_lines(plan: &Plan, source: &Source) -> Option<Block> {
    let mut lines = plan.profile.lines.clone();
    lines.sort_by(|one, other| other.seconds.total_cmp(&one.seconds));
    let total: f64 = lines.iter().map(|line| line.seconds).sum();
    let rows = lines.iter().take(MOST_LINES).map(|line| {
        let text = cut(source.line(line.number).unwrap_or_default().trim(), MOST_LETTERS);
        let (number, share) = (source.locate(line.number).1, percent(line.seconds / total));
        format!("{number:4}  {:8}  {share:>4}  {text}", line.turns)
    });
    let header = "line      runs  time".to_owned();
    (total > 0.0).then(|| Block::Code([header].into_iter().chain(rows).collect()))
}
