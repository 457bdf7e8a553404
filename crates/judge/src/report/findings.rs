//! What the judge established about a program, in words.

use veclife_common::wording::quoted;
use veclife_mistakes::model::{Kind, Model, Sides};

use super::finding::{Finding, statement};
use super::parts;
use super::parts::edges::named_sides;
use super::pictures;
use crate::exam::condition::Condition;
use crate::exam::inference::Description;
use crate::exam::verdict::Verdict;
use crate::exam::{Report, Trial};

pub fn findings(report: &Report) -> Vec<Finding> {
    let mut findings = report.inference.description.as_ref().map_or(Vec::new(), described);
    let has_wrong_edges = findings.iter().any(|finding| finding.kind == Kind::Edges);
    findings.extend(report.inference.unanswered.map(|condition| {
        let mut finding = only_when(
            condition,
            "The program gives no answer",
            "and it did answer the other probes",
        );
        // A thin field is all edge, so a mistake at the edges is the likely reason.
        if condition == Condition::Thin && has_wrong_edges {
            finding.kind = Kind::Edges;
        }
        finding
    }));
    findings.extend(untidy(report));
    findings
}

fn described(Description { model, twins, exception }: &Description) -> Vec<Finding> {
    let mut findings: Vec<Finding> =
        model.kinds().map(|kind| parts::finding(*model, kind)).collect();
    // Two models can differ in something that the words do not mention.
    let mut said = Vec::from_iter(findings.iter().map(|finding| finding.detail.clone()));
    for twin in twins {
        let differs = |kind: Kind| twin.only(kind) != model.only(kind);
        let details =
            twin.kinds().filter(|&it| differs(it)).map(|it| parts::finding(*twin, it).detail);
        let details = Vec::from_iter(details.filter(|detail| !said.contains(detail)));
        if let Some(finding) =
            findings.iter_mut().find(|it| differs(it.kind) && !details.is_empty())
        {
            finding.detail +=
                &format!(" The probes cannot tell this apart from: \"{}\"", details.join(" "));
            said.extend(details);
        }
    }
    match *exception {
        Some(condition) if *model == Model::default() => {
            findings.push(only_when(
                condition,
                "The answer is wrong only",
                "and its other answers were right",
            ));
        }
        // Under these conditions, the mistake that was found may just take another form.
        Some(condition @ (Condition::Thin | Condition::SecondGeneration)) => {
            for finding in &mut findings {
                finding.detail +=
                    &format!(" This does not explain the answers {}.", when(condition));
            }
        }
        Some(condition) => {
            findings.push(only_when(
                condition,
                "Something more goes wrong",
                "and on no other probe",
            ));
        }
        None => {}
    }
    findings
}

fn when(condition: Condition) -> String {
    match condition {
        Condition::NoGenerations => "when k is 0",
        Condition::Thin => "when the field is only one or two cells thick",
        Condition::Tall => "when H is greater than W",
        Condition::Wide => "when W is greater than H",
        Condition::NotSquare => "when H differs from W",
        Condition::Large => "when H or W is large",
        Condition::ManyGenerations => "when k is large",
        Condition::Crowded => "when many cells are alive",
        Condition::Near(Sides::ALL) => "when life comes near an edge",
        Condition::Near(sides) => return format!("when life comes near {}", named_sides(sides)),
        Condition::SecondGeneration => "when k is 2 or more",
    }
    .into()
}

/// A condition is a fact about the inputs. Many mistakes can be behind it, so it gets no cure.
fn only_when(condition: Condition, fault: &str, otherwise: &str) -> Finding {
    use Condition::{Large, Near, NotSquare, Tall, Thin, Wide};
    let kind = match condition {
        Thin | Tall | Wide | NotSquare | Large => Kind::Shape,
        Near(_) => Kind::Edges,
        _ => Kind::Condition,
    };
    let picture = match condition {
        Condition::Near(sides) if sides != Sides::ALL => pictures::wrong_sides(sides),
        _ => Vec::new(),
    };
    let what = format!("{fault} {}, {otherwise}.", when(condition));
    Finding::new(kind, vec![statement(what, "", "")], picture)
}

/// What stands around the number, if there is a number and it is the program's answer.
fn untidy(report: &Report) -> Option<Finding> {
    let is_untidy = |trial: &&Trial| trial.verdict() == Verdict::BadOutput;
    let reading =
        report.trials().filter(is_untidy).find_map(|trial| trial.reading(report.place))?;
    let mut removals = Vec::new();
    for (text, side) in [(reading.before, "before"), (reading.after, "after")] {
        match text.trim().lines().collect::<Vec<_>>()[..] {
            [] => {}
            [line] => removals.push(format!("Remove {} {side} the number.", quoted(line))),
            [first, ..] => removals.push(format!(
                "Remove the lines {side} the number, which start with {}.",
                quoted(first)
            )),
        }
    }
    if reading.written != reading.number.to_string() {
        removals.push(format!("Write {} and not {}.", reading.number, quoted(reading.written)));
    }
    let verdict = match report.trials().any(Trial::is_wrong) {
        true => "The output is not just one whole number.",
        false => "The number is right, but the output must be that number and nothing else.",
    };
    let said = statement(
        format!("{verdict} {}", removals.join(" ")),
        "A prompt, a label or a debugging line goes to stdout, or the number is a float or is \
         printed with its type.",
        "Use input() with no prompt, send other text to stderr, and end with print(int(total)).",
    );
    Some(Finding::new(Kind::Output, vec![said], Vec::new()))
}
