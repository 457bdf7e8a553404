//! A class's marks: one student's row, and what the whole class got wrong.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use veclife_common::page::wrap;
use veclife_common::text::WIDTH;
use veclife_common::wording::{counted, printable};
use veclife_system::execution::{Ending, Execution};
use veclife_system::process::Limits;

use super::{diagnosis_name, error_of, findings, indented, limits_met, text};
use crate::exam::Report;
use crate::exam::verdict::Verdict;

pub const COLUMNS: [&str; 11] = [
    "student",
    "passed",
    "total",
    "diagnosis",
    "findings",
    "seconds",
    "name",
    "id",
    "file",
    "right_numbers",
    "note",
];

/// Whose row it is.
#[derive(Clone, Default)]
pub struct Student {
    /// No two in a class are alike, even without regard to letter case.
    pub label: String,
    pub name: String,
    pub id: String,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Mark {
    pub passed: usize,
    pub total: usize,
    /// The tests whose number was right, however it was printed.
    pub right_numbers: usize,
    /// What was run, as it was handed in.
    pub file: String,
    pub notes: Vec<String>,
    /// Empty for a program that passes every test.
    pub diagnosis: String,
    /// Each kind, and its detail.
    pub findings: Vec<(String, String)>,
    pub seconds: Option<f64>,
    /// The feedback for the student.
    pub report: String,
}

impl Mark {
    pub fn of(report: &Report, limits: Limits) -> Mark {
        let error = report.fatal_error().and_then(|execution| error_of(execution).pop());
        let found = findings(report).into_iter().map(|it| (it.kind.to_string(), it.detail));
        let largest =
            report.trials().last().filter(|trial| trial.verdict() != Verdict::CannotStart);
        let largest = largest.and_then(|trial| trial.execution.as_ref());
        Mark {
            passed: report.passed(),
            total: report.tests.len(),
            right_numbers: report.trials().filter(|it| it.number == Some(it.answer)).count(),
            file: String::new(),
            notes: limits_met(report, limits),
            diagnosis: report.diagnosis.map(diagnosis_name).unwrap_or_default(),
            findings: found.chain(error.map(|line| ("error".into(), line))).collect(),
            seconds: largest.map(|execution| execution.time.as_millis() as f64 / 1000.0),
            report: text(report),
        }
    }

    pub fn without_tests(diagnosis: &str, total: usize, why: &str) -> Mark {
        Mark {
            total,
            diagnosis: diagnosis.into(),
            findings: vec![(diagnosis.into(), why.lines().next().unwrap_or_default().into())],
            report: format!("No test was run.\n\n{}", indented(why.lines())),
            ..Mark::default()
        }
    }

    pub fn of_build(compiler: &Execution, total: usize) -> Mark {
        let why = match &compiler.ending {
            Ending::Crashed(_) => &compiler.stderr,
            Ending::NotStarted(why) => why,
            _ => {
                "The compiler needed too much time or memory (--time-limit and --memory-limit raise those)."
            }
        };
        Mark::without_tests("build-error", total, why.trim())
    }

    pub fn row(&self, student: &Student) -> [String; 11] {
        let findings = self.findings.iter().map(|(kind, detail)| format!("{kind}: {detail}"));
        [
            as_text(&student.label),
            self.passed.to_string(),
            self.total.to_string(),
            self.diagnosis.clone(),
            as_text(&findings.collect::<Vec<_>>().join(" | ")),
            self.seconds
                .map(|seconds| format!("{}", (seconds * 1e6).round() / 1e6))
                .unwrap_or_default(),
            as_text(&student.name),
            as_text(&student.id),
            as_text(&self.file),
            self.right_numbers.to_string(),
            as_text(&self.notes.join(" ")),
        ]
    }

    /// What this student needs to be taught again, and a sentence on it.
    fn topics(&self) -> impl Iterator<Item = (&str, &str)> {
        let is_unexplained = self.findings.is_empty() && self.passed < self.total;
        let diagnosis = (is_unexplained || self.diagnosis == "too-slow").then_some(&self.diagnosis);
        let found = self.findings.iter().map(|(kind, detail)| {
            (kind.as_str(), detail.split_inclusive(". ").next().unwrap_or_default().trim())
        });
        found.chain(diagnosis.map(|diagnosis| (diagnosis.as_str(), "")))
    }
}

/// Users' text for a cell. A spreadsheet would take some first characters for a formula.
fn as_text(text: &str) -> String {
    let text = without_controls(text);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}") } else { text }
}

/// Unlike `printable`, this keeps an accent that is stored apart from its letter, as on macOS.
pub fn without_controls(text: &str) -> String {
    // These change the direction of the text around them, or break its line.
    let steers = |c| matches!(c, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let shown =
        |c: char| if c.is_control() || steers(c) { printable(&c.to_string()) } else { c.into() };
    text.chars().map(shown).collect()
}

pub fn progress(done: usize, students: usize, student: &str, mark: &Mark) -> String {
    let Mark { passed, total, diagnosis, .. } = mark;
    let student = without_controls(student);
    format!("[{done:2}/{students}] {student:24} {passed:2} of {total}  {diagnosis}")
        .trim_end()
        .into()
}

pub fn summary<'a>(marks: impl Iterator<Item = &'a Mark> + Clone) -> String {
    let passed = marks.clone().filter(|mark| mark.passed == mark.total).count();
    let students = counted(marks.clone().count(), "student");
    let mut lines = vec![String::new(), format!("{passed} of {students} passed everything.")];
    if let noted @ 1.. = marks.clone().filter(|mark| !mark.notes.is_empty()).count() {
        lines.push(format!(
            "Read the column `note`: it has something to say in {}.",
            counted(noted, "row")
        ));
    }
    let topics = marks.flat_map(|mark| {
        let mut topics: Vec<_> = mark.topics().collect();
        topics.dedup_by_key(|(topic, _)| *topic);
        topics
    });
    let topics: Vec<(&str, &str)> = topics.collect();
    if !topics.is_empty() {
        lines.extend(["The mistakes, with the most frequent first:".into(), String::new()]);
    }
    for (topic, count) in by_frequency(topics.iter().map(|(topic, _)| *topic)) {
        lines.push(format!("{count:3}  {topic}"));
        let details = topics.iter().filter(|(own, detail)| *own == topic && !detail.is_empty());
        for (detail, count) in by_frequency(details.map(|(_, detail)| *detail)) {
            let detail = wrap(&without_controls(detail), WIDTH - 10).join("\n          ");
            lines.push(format!("{count:8}  {detail}"));
        }
    }
    lines.join("\n")
}

fn by_frequency<'a>(items: impl Iterator<Item = &'a str>) -> Vec<(&'a str, usize)> {
    let mut counts = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}
