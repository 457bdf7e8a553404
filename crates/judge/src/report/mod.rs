//! The judge's report, as text and as JSON.

pub mod class;
mod finding;
mod findings;
mod json;
mod parts;
mod pictures;

use veclife_common::text::{paragraph, styled};
use veclife_common::wording::{counted, printable, quoted};
use veclife_system::execution::{Ending, Execution};
use veclife_system::process::Limits;

use crate::exam::verdict::{Verdict, printed};
use crate::exam::{Diagnosis, Report, Trial};
pub use findings::findings;
pub use json::json;

pub const HEADER: &str = "    test             verdict           time    memory\n";

/// One test's row, with anything to say about it underneath.
pub fn row(index: usize, name: &str, trial: &Trial, colour: bool) -> String {
    let verdict = trial.verdict();
    let code = if verdict == Verdict::Ok { "32" } else { "31" };
    let mut row = format!("{:2}  {name:16} {}", index + 1, styled(verdict.name(), code, colour));
    if let Some(execution) = trial.execution.as_ref().filter(|_| verdict != Verdict::CannotStart) {
        let gap = " ".repeat(13 - verdict.name().len());
        row +=
            &format!("{gap} {:5} ms {:6.1} MB", execution.time.as_millis(), megabytes(execution));
    }
    match remarks(trial).as_str() {
        "" => row + "\n",
        short if short.len() <= 25 => format!("{row}  {short}\n"),
        long => format!("{row}\n      {long}\n"),
    }
}

fn megabytes(execution: &Execution) -> f64 {
    execution.peak_bytes as f64 / f64::from(1 << 20)
}

fn remarks(trial: &Trial) -> String {
    let Some(execution) = &trial.execution else {
        return String::new();
    };
    let mut remarks = Vec::new();
    match (&execution.ending, trial.verdict(), printed(execution)) {
        (_, Verdict::WrongAnswer, Some(printed)) => {
            remarks.push(format!("got {printed}, expected {}", trial.answer))
        }
        (_, Verdict::BadOutput, _) => remarks.push(match execution.stdout.trim() {
            "" => format!("printed nothing, expected {}", trial.answer),
            printed => format!("printed {}, expected just {}", quoted(printed), trial.answer),
        }),
        (Ending::Crashed(how) | Ending::NotStarted(how), ..) => remarks.push(how.clone()),
        (Ending::Flooded, ..) => remarks.push("far too much output".into()),
        _ => {}
    }
    if execution.read_no_input {
        remarks.push("never read its input".into());
    }
    if execution.processes_left > 0 {
        remarks.push(format!(
            "left {} running, now stopped",
            counted(execution.processes_left, "child program")
        ));
    }
    remarks.join("; ")
}

fn diagnosis_name(diagnosis: Diagnosis) -> String {
    match diagnosis {
        Diagnosis::Mistake(mistake) => mistake.to_string(),
        Diagnosis::Inferred => "inferred".into(),
        Diagnosis::TooSlow => "too-slow".into(),
        Diagnosis::Unknown => "unknown".into(),
    }
}

/// What to try for each verdict that the findings leave unexplained.
const ADVICE: [(Verdict, &str); 6] = [
    (
        Verdict::CannotStart,
        "The command is run with no shell. Give the program and its arguments as separate words \
         after --. A script needs its interpreter in front (python mine.py), and a program in \
         this folder needs ./ and permission to run.",
    ),
    (
        Verdict::BadOutput,
        "The program must print one whole number and nothing else. Send other output to stderr.",
    ),
    (Verdict::Crash, "The program must end with exit code 0."),
    (
        Verdict::TimeLimit,
        "The program ran out of time. The last two tests are 3.6e7 cell updates each; on any \
         other, look for a loop that never ends or a wait for more input.",
    ),
    (
        Verdict::MemoryLimit,
        "The program used too much memory. A field needs under 1 MB: is every generation kept?",
    ),
    (
        Verdict::OutputLimit,
        "The program was stopped for flooding its output. It should print one number.",
    ),
];

/// What there is to say after the findings.
fn advice(report: &Report) -> Vec<String> {
    let mut advice = match report.diagnosis {
        Some(Diagnosis::Mistake(mistake)) => {
            vec![format!("See it happen: veclife mistake {mistake}")]
        }
        Some(Diagnosis::TooSlow) => return on_speed(report),
        Some(Diagnosis::Unknown) => Vec::from_iter(on_wrong_answers(report)),
        Some(Diagnosis::Inferred) | None => Vec::new(),
    };
    let is_explained = |trial: &Trial| {
        let condition = report.inference.unanswered;
        trial.number.is_some() || condition.is_some_and(|condition| condition.holds(&trial.case))
    };
    let unexplained = report.trials().filter(|trial| !is_explained(trial));
    let seen =
        ADVICE.iter().filter(|(verdict, _)| unexplained.clone().any(|t| t.verdict() == *verdict));
    advice.extend(seen.map(|(_, advice)| advice.to_string()));
    advice
}

fn on_speed(report: &Report) -> Vec<String> {
    let late = report.trials().filter(|trial| trial.verdict() == Verdict::TimeLimit);
    let Some(case) = late.map(|trial| &trial.case).max_by_key(|case| case.work()) else {
        return Vec::new();
    };
    let ((h, w), k, work) = (case.field.dim(), case.k, case.work());
    vec![
        format!(
            "Hint 1: count the operations. {h} x {w} cells x {k} generations is {work} \
             ({work:.1e}) cell updates, with eight neighbours each. How many steps of an \
             interpreter is that?"
        ),
        "Hint 2: generations must run in order, but the cells of one generation do not depend on \
         each other. Can you count all their neighbours at once? See: veclife explain"
            .into(),
        "Every answer that came in time was right. If the program is compiled, is it optimised?"
            .into(),
    ]
}

/// Where to look when no description predicts the wrong answers.
fn on_wrong_answers(report: &Report) -> Option<String> {
    let first_wrong =
        report.trials().filter(|trial| trial.is_wrong()).min_by_key(|trial| trial.case.k)?;
    let numbers = report.trials().filter_map(|trial| trial.number);
    let place = match first_wrong.case.k {
        _ if report.inference.description.is_some() => "The findings say what the probes did show.",
        _ if numbers.clone().count() > 1 && numbers.clone().min() == numbers.max() => {
            "The program printed the same number for every test. Does it use its input?"
        }
        0 => "The answer is wrong even when k is 0, so look at how the field is read and counted.",
        _ => {
            "Work through the smallest failing input on paper, and compare each count of neighbours."
        }
    };
    let why = match report.inference.was_cut_short {
        true => {
            "The program took too long to answer all the probes that a diagnosis needs. A higher --time-limit gives it more time."
        }
        false => "No description that the judge knows predicts all these answers.",
    };
    Some(format!("{why} {place}"))
}

/// A sentence for each limit that has shaped this result, with the flag that raises it.
pub fn limits_met(report: &Report, limits: Limits) -> Vec<String> {
    let count = |verdict| report.trials().filter(|trial| trial.verdict() == verdict).count();
    let met = |verdict, limit: String| {
        (count(verdict) > 0).then(|| format!("{} met {limit}.", counted(count(verdict), "test")))
    };
    let skipped = count(Verdict::NotRun) > 0 && count(Verdict::TimeLimit) > 0;
    let was_cut_short =
        report.inference.was_cut_short && report.diagnosis == Some(Diagnosis::Unknown);
    let sentences = [
        met(Verdict::TimeLimit, time_limit(limits)),
        skipped.then(|| format!("After that, the last {} were not run.", count(Verdict::NotRun))),
        met(Verdict::MemoryLimit, memory_limit(limits)),
        met(Verdict::OutputLimit, "the limit on output".into()),
        was_cut_short.then(|| {
            "Time ran out before a diagnosis was found (--time-limit gives it more).".into()
        }),
    ];
    sentences.into_iter().flatten().collect()
}

pub fn time_limit(limits: Limits) -> String {
    format!("the time limit of {} ms (--time-limit raises it)", limits.time.as_millis())
}

pub fn memory_limit(limits: Limits) -> String {
    format!("the memory limit of {} MB (--memory-limit raises it)", limits.memory_bytes >> 20)
}

fn stderr_end(execution: &Execution) -> Vec<String> {
    const MOST_LINES: usize = 8;
    const LONGEST_LINE: usize = 300;
    let lines: Vec<&str> = execution.stderr.trim_end().lines().collect();
    let last = &lines[lines.len().saturating_sub(MOST_LINES)..];
    last.iter().map(|line| line.chars().take(LONGEST_LINE).collect()).collect()
}

/// A program's own words on why it failed, or else the system's.
fn error_of(execution: &Execution) -> Vec<String> {
    match (stderr_end(execution), &execution.ending) {
        (lines, Ending::Crashed(how) | Ending::NotStarted(how)) if lines.is_empty() => {
            vec![how.clone()]
        }
        (lines, _) => lines,
    }
}

fn indented(lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    lines.into_iter().map(|line| format!("  {}\n", printable(line.as_ref()))).collect()
}

/// What follows the rows.
pub fn conclusion(report: &Report) -> String {
    let mut sections = Vec::new();
    if let Some(execution) = report.fatal_error() {
        sections
            .push(format!("The program fails on every input:\n{}", indented(error_of(execution))));
    }
    sections.push(format!("Passed {} of {}.\n", report.passed(), report.tests.len()));
    sections.extend(report.diagnosis.map(|it| format!("Diagnosis: {}\n", diagnosis_name(it))));
    for finding in findings(report) {
        sections.push(paragraph(&format!("[{}] {}", finding.kind, finding.detail)));
        sections.push(indented(&finding.picture));
        sections.push(finding.advice().iter().map(|advice| paragraph(advice)).collect());
    }
    sections.extend(advice(report).iter().map(|advice| paragraph(advice)));
    if let Some(trial) = &report.smallest_failure {
        sections
            .push(paragraph(&format!("The smallest failing input found ({}):", remarks(trial))));
        sections.push(trial.case.input());
    }
    let is_unanswered = |trial: &&Trial| trial.is_unanswered() && report.fatal_error().is_none();
    let with_stderr =
        |trial: &Trial| Some(stderr_end(trial.execution.as_ref()?)).filter(|end| !end.is_empty());
    if let Some(end) = report.smallest_failure.as_ref().and_then(with_stderr) {
        sections.push(format!("The end of its stderr:\n{}", indented(&end)));
    } else if let Some(end) = report.trials().find(is_unanswered).and_then(with_stderr) {
        sections.push(format!(
            "The end of stderr in the first test with no answer:\n{}",
            indented(&end)
        ));
    }
    sections.iter().filter(|text| !text.is_empty()).map(|text| format!("\n{text}")).collect()
}

/// The whole report, for a file.
pub fn text(report: &Report) -> String {
    let rows = report
        .tests
        .iter()
        .enumerate()
        .map(|(index, (name, trial))| row(index, name, trial, false));
    format!("{HEADER}{}{}", rows.collect::<String>(), conclusion(report))
}
