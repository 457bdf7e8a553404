//! `veclife why`. The times themselves are never tested.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::{failure, output, veclife};

/// The lines that an experiment shows before it times anything. It is stopped there.
pub fn introduction(name: &str) -> Vec<String> {
    let mut why = Command::new(env!("CARGO_BIN_EXE_veclife"));
    let mut why = why.args(["why", name]).stdout(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(why.stdout.take().unwrap()).lines().map(Result::unwrap);
    let lines = lines.take_while(|line| !line.starts_with("Timing both")).collect();
    let _ = (why.kill(), why.wait());
    lines
}

/// The experiments, as a wrong name lists them.
fn names() -> Vec<String> {
    let message = failure(&mut veclife("why nothing"), 2);
    let names = message.split_once("possible values:").unwrap().1.split_once(']').unwrap().0;
    names.split(',').map(|name| name.trim().to_owned()).collect()
}

#[test]
fn the_two_functions_of_every_experiment_are_short_and_differ() {
    for name in names() {
        let shown = introduction(&name);
        let count = |marks: [&str; 2]| {
            shown.iter().filter(|line| marks.iter().any(|mark| line.starts_with(mark))).count()
        };
        assert!(count(["- ", "+ "]) > 0, "{name}");
        assert!(count(["  ", "- "]).max(count(["  ", "+ "])) < 22, "{name}");
        // The table of all experiments has 17 columns for the name and 32 for the change.
        let (_, change) = shown[0].split_once(": ").unwrap();
        assert!(name.len() <= 17 && change.len() <= 32, "{name}");
    }
}

#[test]
fn the_short_circuit_is_the_only_line_that_differs() {
    let mut marked = introduction("short-circuit");
    marked.retain(|line| line.starts_with(['-', '+']));
    let [before, after] = &marked[..] else { panic!("{marked:#?}") };
    assert!(before.starts_with('-') && before.contains("n == 3 || (n == 2 &&"));
    assert!(after.starts_with('+') && after.contains("(n == 3) | ((n == 2) &"));
}

#[test]
fn an_experiment_shows_its_one_change_and_both_times() {
    let shown = output(&mut veclife("why float-sum"));
    let marked: Vec<&str> = shown.lines().filter(|line| line.starts_with(['-', '+'])).collect();
    assert_eq!(marked[..2], ["-     const TOTALS: usize = 1;", "+     const TOTALS: usize = 16;"]);
    assert!(marked[2].starts_with("- before") && marked[3].starts_with("+ after"), "{shown}");
    assert!(shown.contains("Both functions gave the same answer."));
}

#[test]
fn the_json_has_a_name_and_two_times_for_each_experiment() {
    let json: Value = output(&mut veclife("why Early-Exit --json")).parse().unwrap();
    let [experiment] = &json["experiments"].as_array().unwrap()[..] else { panic!("{json}") };
    assert_eq!(experiment["name"], "early-exit");
    assert_eq!(experiment["causes"][0], "vectors");
    let [before, after] = ["before_seconds", "after_seconds"].map(|key| &experiment[key]);
    let speed_up = before.as_f64().unwrap() / after.as_f64().unwrap();
    approx::assert_relative_eq!(experiment["speed_up"].as_f64().unwrap(), speed_up, epsilon = 1e-6);
}

#[test]
fn the_docs_have_every_experiment() {
    let page = std::fs::read_to_string("docs/performance.md").unwrap();
    for name in names() {
        assert!(page.contains(&format!("| `{name}` |")), "docs/performance.md lacks {name}");
    }
}
