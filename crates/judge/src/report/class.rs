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

const COLUMNS: [&str; 11] = [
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

pub const NO_PROGRAM: &str = "no-program";
pub const NOT_MARKED: &str = "not-marked";
pub const ERROR: &str = "error";
const MISSING: &str = "missing";

/// The sheet's first row. No exercise has a `:` in its name, so no two columns are alike.
pub fn columns(exercises: &[&str]) -> Vec<String> {
    let column = |exercise: &&str| match COLUMNS.contains(&exercise.to_lowercase().as_str()) {
        true => format!("exercise:{exercise}"),
        false => as_text(exercise),
    };
    COLUMNS.into_iter().map(String::from).chain(exercises.iter().map(column)).collect()
}

/// Whose row it is.
#[derive(Clone, Default)]
pub struct Student {
    /// No two in a class are alike, even without regard to letter case.
    pub label: String,
    pub name: String,
    pub id: String,
}

/// A student's row.
pub struct Marks {
    /// One for Life, or one for each exercise.
    pub each: Vec<Mark>,
    /// Those that are about the whole submission.
    pub notes: Vec<String>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Mark {
    /// `None` for Life.
    pub exercise: Option<String>,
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
        let found =
            findings(report).into_iter().map(|found| (found.kind.to_string(), found.detail));
        let largest =
            report.trials().last().filter(|trial| trial.verdict() != Verdict::CannotStart);
        let largest = largest.and_then(|trial| trial.execution.as_ref());
        Mark {
            exercise: None,
            passed: report.passed(),
            total: report.tests.len(),
            right_numbers: report
                .trials()
                .filter(|trial| trial.number == Some(trial.answer))
                .count(),
            file: String::new(),
            notes: silence(report).into_iter().chain(limits_met(report, limits)).collect(),
            diagnosis: report.diagnosis.map(diagnosis_name).unwrap_or_default(),
            findings: found.chain(error.map(|line| (ERROR.into(), line))).collect(),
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

    pub fn missing(exercise: &str, function: &str, near: Option<&str>) -> Mark {
        let why = format!("No file defines a function named `{function}`.");
        let notes = Vec::from_iter(near.map(|name| format!("There is one named `{name}`.")));
        let report = format!(
            "{exercise}: {MISSING}\n\n{}\n",
            format!("{why} {}", notes.concat()).trim_end()
        );
        Mark { report, notes, ..Mark::without_tests(MISSING, 1, &why) }
    }

    /// For an exercise's column. Whoever has no program has no such function either.
    fn verdict(&self) -> &str {
        if self.diagnosis == NO_PROGRAM { MISSING } else { &self.diagnosis }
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

/// Such a program has no finding, so its row would give no reason for its 0.
fn silence(report: &Report) -> Option<String> {
    let is_silent = |run: &Execution| run.ending == Ending::Exited && run.stdout.trim().is_empty();
    let mut runs = report.trials().map(|trial| trial.execution.as_ref());
    runs.all(|run| run.is_some_and(is_silent)).then(|| "It printed nothing in any test.".into())
}

impl Marks {
    fn sum(&self, count: impl Fn(&Mark) -> usize) -> usize {
        self.each.iter().map(count).sum()
    }

    fn passed(&self) -> usize {
        self.sum(|mark| mark.passed)
    }

    fn total(&self) -> usize {
        self.sum(|mark| mark.total)
    }

    /// That of the first exercise that did not pass. A failure of the judge itself comes before all.
    fn diagnosis(&self) -> &str {
        let rank = |mark: &&Mark| (mark.diagnosis != NOT_MARKED, mark.passed == mark.total);
        self.each.iter().min_by_key(rank).map_or("", |mark| &mark.diagnosis)
    }

    /// If there are several exercises, a text must say which one it is about.
    fn about(&self, mark: &Mark, text: &str) -> String {
        match &mark.exercise {
            Some(exercise) if self.each.len() > 1 => format!("{exercise}: {text}"),
            _ => text.into(),
        }
    }

    fn all_notes(&self) -> Vec<String> {
        let with_notes = self.each.iter().filter(|mark| !mark.notes.is_empty());
        let own = with_notes.map(|mark| self.about(mark, &mark.notes.join(" ")));
        self.notes.iter().cloned().chain(own).collect()
    }

    pub fn row(&self, student: &Student) -> Vec<String> {
        let (mut findings, mut files) = (Vec::new(), Vec::new());
        for mark in &self.each {
            let found = mark.findings.iter();
            findings.extend(
                found.map(|(kind, detail)| format!("{kind}: {}", self.about(mark, detail))),
            );
            if !mark.file.is_empty() && !files.contains(&mark.file) {
                files.push(mark.file.clone());
            }
        }
        let seconds: Option<f64> = self.each.iter().map(|mark| mark.seconds).sum();
        let cells: [String; COLUMNS.len()] = [
            as_text(&student.label),
            self.passed().to_string(),
            self.total().to_string(),
            self.diagnosis().into(),
            as_text(&findings.join(" | ")),
            seconds.map(|seconds| format!("{}", (seconds * 1e6).round() / 1e6)).unwrap_or_default(),
            as_text(&student.name),
            as_text(&student.id),
            as_text(&files.join(" | ")),
            self.sum(|mark| mark.right_numbers).to_string(),
            as_text(&self.all_notes().join(" ")),
        ];
        let exercises = self.each.iter().filter(|mark| mark.exercise.is_some());
        cells.into_iter().chain(exercises.map(|mark| mark.verdict().into())).collect()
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

pub fn progress(done: usize, students: usize, student: &str, marks: &Marks) -> String {
    let (passed, total, diagnosis) = (marks.passed(), marks.total(), marks.diagnosis());
    let student = without_controls(student);
    format!("[{done:2}/{students}] {student:24} {passed:2} of {total}  {diagnosis}")
        .trim_end()
        .into()
}

pub fn summary(class: &[Marks]) -> String {
    let passed = class.iter().filter(|marks| marks.passed() == marks.total()).count();
    let students = counted(class.len(), "student");
    let mut lines = vec![String::new(), format!("{passed} of {students} passed everything.")];
    if let noted @ 1.. = class.iter().filter(|marks| !marks.all_notes().is_empty()).count() {
        lines.push(format!(
            "Read the column `note`: it has something to say in {}.",
            counted(noted, "row")
        ));
    }
    let marks = class.iter().flat_map(|marks| &marks.each);
    match class.first().map_or(&[][..], |marks| &marks.each) {
        exercises @ [_, _, ..] => {
            for name in exercises.iter().filter_map(|mark| mark.exercise.as_ref()) {
                let own = marks.clone().filter(|mark| mark.exercise.as_ref() == Some(name));
                let passed = own.clone().filter(|mark| mark.passed == mark.total).count();
                lines.extend([String::new(), format!("{name}: {passed} of {students} passed.")]);
                lines.extend(mistakes(own));
            }
        }
        _ => {
            let mistakes = mistakes(marks);
            if !mistakes.is_empty() {
                lines.extend(["The mistakes, with the most frequent first:".into(), String::new()]);
            }
            lines.extend(mistakes);
        }
    }
    lines.join("\n")
}

/// Lines that count each kind of mistake, with the most frequent first.
fn mistakes<'a>(marks: impl Iterator<Item = &'a Mark>) -> Vec<String> {
    let topics = marks.flat_map(|mark| {
        let mut topics: Vec<_> = mark.topics().collect();
        topics.dedup_by_key(|(topic, _)| *topic);
        topics
    });
    let topics: Vec<(&str, &str)> = topics.collect();
    let mut lines = Vec::new();
    for (topic, count) in by_frequency(topics.iter().map(|(topic, _)| *topic)) {
        lines.push(format!("{count:3}  {topic}"));
        let details = topics.iter().filter(|(own, detail)| *own == topic && !detail.is_empty());
        for (detail, count) in by_frequency(details.map(|(_, detail)| *detail)) {
            let detail = wrap(&without_controls(detail), WIDTH - 10).join("\n          ");
            lines.push(format!("{count:8}  {detail}"));
        }
    }
    lines
}

fn by_frequency<'a>(items: impl Iterator<Item = &'a str>) -> Vec<(&'a str, usize)> {
    let mut counts = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}
