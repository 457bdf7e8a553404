//! The report as one JSON object.

use serde_json::{Value, json};

use super::findings::findings;
use super::{advice, diagnosis_name, error_of, megabytes, remarks, stderr_end};
use crate::exam::verdict::{Verdict, printed};
use crate::exam::{Report, Trial};

pub fn json(report: &Report) -> Value {
    let findings = findings(report);
    let hints: Vec<String> = (report.fatal_error().map(|error| error_of(error).join("\n")))
        .into_iter()
        .chain(findings.iter().flat_map(|finding| finding.advice()))
        .chain(advice(report))
        .collect();
    let findings =
        findings.iter().map(|it| json!({"kind": it.kind.to_string(), "detail": it.detail}));
    let smallest = report.smallest_failure.as_ref();
    json!({
        "passed": report.passed(),
        "total": report.tests.len(),
        "diagnosis": report.diagnosis.map(diagnosis_name),
        "findings": findings.collect::<Value>(),
        "hints": hints,
        "smallest_failure": smallest.map(|trial| trial_json("input", &trial.case.input(), trial)),
        "tests": report.tests.iter().map(|(name, trial)| trial_json("name", name, trial)).collect::<Value>(),
    })
}

fn trial_json(key: &str, value: &str, trial: &Trial) -> Value {
    let execution = trial.execution.as_ref();
    let crashed = execution.filter(|_| trial.verdict() == Verdict::Crash);
    json!({
        key: value,
        "verdict": trial.verdict().name(),
        "expected": trial.answer,
        "printed": execution.and_then(printed),
        "time_ms": execution.map(|execution| execution.time.as_millis() as u64),
        "memory_mb": execution.map(|execution| (megabytes(execution) * 10.0).round() / 10.0),
        "remarks": remarks(trial),
        "stderr": crashed.map(|execution| stderr_end(execution).join("\n")),
    })
}
