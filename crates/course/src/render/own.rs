//! The words that only a user's own loop needs.

use veclife_common::page::{Block, Page, prose};
use veclife_common::text::paragraph;
use veclife_common::wording::{counted, printable};

use super::page;
use super::sentences::{duration, ended, memory, times};
use crate::Exercise;
use crate::check::Stop;
use crate::check::finding::Finding;
use crate::check::protocol::Line;
use crate::check::samples::{Samples, Unusable};
use crate::check::scaling::{Curve, Lead, lead};
use crate::value::{Kind, Value, width};

const COLUMN: usize = 22;
const MOST_LINES: usize = 6;

/// Why the loop in `file` cannot be compared with anything.
pub fn unusable(file: &str, why: Unusable) -> String {
    match why {
        Unusable::NoInputs(names) => {
            let lines: String =
                names.iter().map(|it| format!("    {} = rng.random(n)\n", printable(it))).collect();
            format!(
                "{file} has no function `inputs`, which makes the loop's arguments for a size n. \
                 Import one from another file, or start from this one:\n\ndef inputs(n, rng):\n    # rng is a numpy Generator. Others: \
                 rng.random((n, n + 1)), rng.integers(0, 9, n), 0.5\n{lines}    return ({}{})",
                printable(&names.join(", ")),
                if names.len() == 1 { "," } else { "" }
            )
        }
        Unusable::Fails(problem) => {
            let line = problem.line.map(|line| format!(":{line}")).unwrap_or_default();
            format!("{file}{line}: {}", printable(&problem.message.replace('\n', " ")))
        }
        Unusable::Stopped(Stop::Trouble(message)) => message,
        Unusable::Stopped(Stop::Found(finding)) => match *finding {
            Finding::Ended(ending, _) => format!("{file}: {}", ended(&ending)),
            _ => format!("{file}: the loop cannot be run"),
        },
    }
}

pub fn tried(Samples { compared, .. }: &Samples) -> String {
    let (first, last) = (compared[0].n, compared[compared.len() - 1].n);
    format!(
        "It gave the loop's answers for {}, with n from {first} to {last}.",
        counted(compared.len(), "input")
    )
}

/// How much of a wrong answer is wrong. The shapes are equal.
pub fn extent(expected: &Value, answer: &Value) -> String {
    let (wrong, all) = (expected.differences(answer).count(), expected.cells());
    let mut loose = expected.clone();
    let precision = expected.kind().precision();
    loose.tolerance.relative = 1e-2;
    loose.tolerance.absolute = loose.tolerance.absolute.max(precision * 1e-6);
    let advice = match precision > 0.0 && loose.matches(answer) {
        true => {
            " The differences are small. If they come from rounding, allow them with --rtol or --atol."
        }
        false => "",
    };
    format!("Values that differ: {wrong} of {all}.{advice}")
}

/// A signature that fits the loop's inputs and its answer.
pub fn rust_signature(exercise: &Exercise, samples: &Samples) -> String {
    let sample = &samples.compared[samples.compared.len() - 1];
    let spelt = |value: &Value, array: &str| {
        let bits = 8 * width(&value.dtype);
        let element = match value.kind() {
            Kind::Bool => "bool".into(),
            Kind::Complex | Kind::ShortComplex => format!("num_complex::Complex<f{}>", bits / 2),
            _ => format!("{}{bits}", &value.dtype[..1]),
        };
        if value.shape.is_empty() {
            element
        } else {
            format!("{array}{}<{element}>", value.shape.len())
        }
    };
    // The call has a variable for each input, inside any tuples.
    let mut parameters = exercise.arguments().replace(", )", ")");
    let mut last_name = "";
    for (position, (input, value)) in exercise.inputs.iter().zip(&sample.given).enumerate() {
        let form = spelt(
            value,
            if exercise.changed.contains(&position) { "ArrayViewMut" } else { "ArrayView" },
        );
        let name = input.name.split('[').next().unwrap_or_default();
        let variable = format!("veclife_{position}");
        if std::mem::replace(&mut last_name, name) != name {
            let start = parameters.find(&variable).unwrap_or(0) - input.name.matches('[').count();
            parameters.insert_str(start, &format!("{name}: "));
        }
        parameters = parameters.replacen(&variable, &form, 1);
    }
    let results = &sample.expected[..sample.expected.len() - exercise.changed.len()];
    let result = match &Vec::from_iter(results.iter().map(|it| spelt(&it.1, "Array")))[..] {
        [] => String::new(),
        [one] => format!(" -> {one}"),
        several => format!(" -> ({})", several.join(", ")),
    };
    format!("use ndarray::prelude::*;\n\nfn {}{parameters}{result}", exercise.function())
}

/// `sizes` has n, and the time of each line there.
pub fn profile(function: &str, source: &str, sizes: &[(usize, Vec<Line>)]) -> Page {
    let mut heaviest = sizes.last().map_or(Vec::new(), |size| size.1.clone());
    heaviest.sort_by(|a, b| b.seconds.total_cmp(&a.seconds));
    let header: String =
        sizes.iter().map(|it| format!("{:>16}", format!("n = {}", it.0))).collect();
    let mut rows =
        vec![format!("    {header}"), format!("line{}", "     turns  time".repeat(sizes.len()))];
    for &Line { number, .. } in heaviest.iter().take(MOST_LINES) {
        let cell = |(_, lines): &(usize, Vec<Line>)| {
            let total: f64 = lines.iter().map(|line| line.seconds).sum();
            let line = lines.iter().find(|line| line.number == number);
            let (turns, seconds) = line.map_or((0, 0.0), |line| (line.turns, line.seconds));
            format!("{turns:10} {:4.0}%", 100.0 * seconds / total)
        };
        let text = source.lines().nth(number.saturating_sub(1)).unwrap_or_default().trim();
        let cut =
            text.char_indices().nth(36).map_or(text.into(), |it| format!("{}...", &text[..it.0]));
        rows.push(format!(
            "{number:4}{}  {}",
            sizes.iter().map(cell).collect::<String>(),
            printable(&cut)
        ));
    }
    let grows = |line: &&Line| {
        sizes[0].1.iter().all(|old| old.number != line.number || old.turns < line.turns)
    };
    let advice = match heaviest.iter().find(grows).filter(|_| sizes.len() > 1) {
        Some(line) => format!(
            "Start with line {}: of the lines that Python repeats more often as n grows, it takes \
             the most time. Do it for all values at once, and give that file as a candidate.",
            line.number
        ),
        None => "Python repeats no line of this file more often at the larger size.".into(),
    };
    page(
        format!("Where the time of {} goes", printable(function)),
        vec![Block::Code(rows), prose(advice)],
    )
}

pub fn header(curves: &[Curve]) -> String {
    let label = |curve: &Curve| {
        let extra = curve.label.chars().count().saturating_sub(COLUMN - 2);
        format!("{:>COLUMN$}", String::from_iter(curve.label.chars().skip(extra)))
    };
    format!("{:>10}{}\n", "n", curves.iter().map(label).collect::<String>())
}

pub fn row(n: usize, curves: &[Curve]) -> String {
    let cell = |curve: &Curve| match curve.at(n) {
        Some(cost) => format!("{:>12}{:>10}", duration(cost.seconds), memory(cost.bytes)),
        None => " ".repeat(COLUMN),
    };
    format!("{n:10}{}", curves.iter().map(cell).collect::<String>()).trim_end().to_owned() + "\n"
}

/// For each pair of functions, which is faster and since when.
pub fn leads(curves: &[Curve]) -> String {
    let pairs = curves
        .iter()
        .enumerate()
        .flat_map(|(at, one)| curves[at + 1..].iter().map(move |other| lead(one, other)));
    let sentence = |lead: Lead| {
        let (faster, slower, n) = (&lead.faster.label, &lead.slower.label, lead.n);
        let speed =
            if lead.is_clear() { format!("{} times", times(lead.ratio)) } else { "about".into() };
        let since = lead.overtaken.filter(|_| lead.is_clear());
        let since =
            since.map(|[from, to]| format!(" It overtakes between n = {from} and n = {to}."));
        paragraph(&format!(
            "At n = {n}, {faster} is {speed} as fast as {slower}.{}",
            since.unwrap_or_default()
        ))
    };
    pairs.flatten().map(sentence).collect()
}
