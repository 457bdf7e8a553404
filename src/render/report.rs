//! The judge's report, as text and as JSON.

use super::page::wrap;
use super::text::styled;
use crate::lessons::execution::{Ending, Execution};
use crate::lessons::judge::verdict::Verdict;
use crate::lessons::judge::{Diagnosis, Report, Trial};
use crate::wording::{counted, printable, quoted};

pub const HEADER: &str = "    test             verdict           time    memory\n";

/// One test's row, with anything to say about it underneath.
pub fn row(index: usize, name: &str, trial: &Trial, colour: bool) -> String {
    let verdict = trial.verdict();
    let code = if verdict == Verdict::Ok { "32" } else { "31" };
    let mut row = format!("{:2}  {name:16} {}", index + 1, styled(verdict.name(), code, colour));
    if let Some(run) = trial.run.as_ref().filter(|_| verdict != Verdict::CannotStart) {
        let gap = " ".repeat(13 - verdict.name().len());
        row += &format!("{gap} {:5} ms {:6.1} MB", run.time.as_millis(), megabytes(run));
    }
    match remarks(trial).as_str() {
        "" => row + "\n",
        short if short.len() <= 25 => format!("{row}  {short}\n"),
        long => format!("{row}\n      {long}\n"),
    }
}

fn megabytes(run: &Execution) -> f64 {
    run.peak_bytes as f64 / f64::from(1 << 20)
}

fn remarks(trial: &Trial) -> String {
    let Some(run) = &trial.run else {
        return String::new();
    };
    let mut remarks = Vec::new();
    match (&run.ending, trial.verdict(), run.printed()) {
        (_, Verdict::WrongAnswer, Some(printed)) => {
            remarks.push(format!("got {printed}, expected {}", trial.answer))
        }
        (_, Verdict::BadOutput, _) => remarks.push(match run.stdout.trim() {
            "" => format!("printed nothing, expected {}", trial.answer),
            printed => format!("printed {}, expected just {}", quoted(printed), trial.answer),
        }),
        (Ending::Crashed(how) | Ending::NotStarted(how), ..) => remarks.push(how.clone()),
        (Ending::Flooded, ..) => remarks.push("far too much output".into()),
        _ => {}
    }
    if run.read_no_input {
        remarks.push("never read its input".into());
    }
    if run.processes_left > 0 {
        remarks.push(format!(
            "left {} running, now stopped",
            counted(run.processes_left, "child program")
        ));
    }
    remarks.join("; ")
}

fn diagnosis_name(diagnosis: Diagnosis) -> String {
    match diagnosis {
        Diagnosis::Mistake(mistake) => mistake.to_string(),
        Diagnosis::TooSlow => "too-slow".into(),
        Diagnosis::Unknown => "unknown".into(),
    }
}

/// What to try when no mistake has been named, for each verdict seen.
const ADVICE: [(Verdict, &str); 7] = [
    (
        Verdict::CannotStart,
        "The command is run with no shell. Give the program and its arguments as separate words \
         after --. A script needs its interpreter in front (python mine.py), and a program in \
         this folder needs ./ and permission to run.",
    ),
    (Verdict::WrongAnswer, "No single known mistake gives these answers."),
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

fn hints(report: &Report, diagnosis: Diagnosis) -> Vec<String> {
    let with = |verdict| {
        report.tests.iter().map(|(_, trial)| trial).filter(move |trial| trial.verdict() == verdict)
    };
    match diagnosis {
        Diagnosis::Mistake(mistake) => vec![
            format!("Cause: {}", mistake.cause()),
            format!("Cure: {}", mistake.cure()),
            format!("See it happen: veclife mistake {mistake}"),
        ],
        Diagnosis::TooSlow => {
            let late = with(Verdict::TimeLimit).max_by_key(|trial| trial.case.work());
            let case = &late.expect("too slow means that a test ran out of time").case;
            let ((h, w), k, work) = (case.field.dim(), case.k, case.work());
            vec![
                format!(
                    "Hint 1: count the operations. {h} x {w} cells x {k} generations is {work} \
                     ({work:.1e}) cell updates, with eight neighbours each. How many steps of an \
                     interpreter is that?"
                ),
                "Hint 2: generations must run in order, but the cells of one generation do not \
                 depend on each other. Can you count all their neighbours at once? \
                 See: veclife explain"
                    .into(),
                "Every answer that came in time was right. If the program is compiled, is it \
                 optimised?"
                    .into(),
            ]
        }
        Diagnosis::Unknown => {
            let seen = ADVICE.iter().filter(|(verdict, _)| with(*verdict).next().is_some());
            seen.map(|(_, advice)| advice.to_string()).collect()
        }
    }
}

/// What follows the rows.
pub fn conclusion(report: &Report) -> String {
    let mut text = format!("\nPassed {} of {}.\n", report.passed(), report.tests.len());
    if let Some(diagnosis) = report.diagnosis {
        text += &format!("\nDiagnosis: {}\n", diagnosis_name(diagnosis));
        for hint in hints(report, diagnosis) {
            text += &(wrap(&hint, 79).join("\n") + "\n");
        }
    }
    if let Some(trial) = &report.smallest_failure {
        text += &format!(
            "\nThe smallest failing input found ({}):\n\n{}",
            remarks(trial),
            trial.case.input()
        );
        let stderr: Vec<&str> =
            trial.run.iter().flat_map(|run| run.stderr.trim_end().lines()).collect();
        if !stderr.is_empty() {
            text += "\nThe end of its stderr:\n";
        }
        for line in &stderr[stderr.len().saturating_sub(8)..] {
            text += &format!("  {}\n", printable(line));
        }
    }
    text
}

pub fn json(report: &Report) -> String {
    let tests: Vec<String> =
        report.tests.iter().map(|(name, trial)| trial_json(("name", name), trial)).collect();
    let hints = report.diagnosis.map_or(Vec::new(), |diagnosis| hints(report, diagnosis));
    format!(
        "{{\"passed\":{},\"total\":{},\"diagnosis\":{},\"hints\":[{}],\
         \"smallest_failure\":{},\"tests\":[{}]}}\n",
        report.passed(),
        report.tests.len(),
        or_null(report.diagnosis.map(|diagnosis| string(&diagnosis_name(diagnosis)))),
        hints.iter().map(|hint| string(hint)).collect::<Vec<_>>().join(","),
        or_null(
            report
                .smallest_failure
                .as_ref()
                .map(|trial| trial_json(("input", &trial.case.input()), trial))
        ),
        tests.join(",")
    )
}

fn trial_json((key, value): (&str, &str), trial: &Trial) -> String {
    let run = trial.run.as_ref();
    format!(
        "{{\"{key}\":{},\"verdict\":\"{}\",\"expected\":{},\"printed\":{},\
         \"time_ms\":{},\"memory_mb\":{},\"remarks\":{}}}",
        string(value),
        trial.verdict().name(),
        trial.answer,
        or_null(run.and_then(Execution::printed)),
        or_null(run.map(|run| run.time.as_millis())),
        or_null(run.map(|run| format!("{:.1}", megabytes(run)))),
        string(&remarks(trial))
    )
}

fn or_null(value: Option<impl ToString>) -> String {
    value.map_or("null".into(), |value| value.to_string())
}

fn string(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' => "\\n".into(),
        c if c.is_control() => format!("\\u{:04x}", u32::from(c)),
        c => c.into(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
