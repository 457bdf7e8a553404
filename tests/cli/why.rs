//! `veclife why`. The times themselves are never tested.

use serde_json::Value;

use crate::{failure, output, veclife};

#[test]
fn an_experiment_shows_its_one_change_and_both_times() {
    let shown = output(&mut veclife("why float-sum"));
    let marked: Vec<&str> = shown.lines().filter(|line| line.starts_with(['-', '+'])).collect();
    assert_eq!(marked[..2], ["-     const TOTALS: usize = 1;", "+     const TOTALS: usize = 4;"]);
    assert!(marked[2].starts_with("- before") && marked[3].starts_with("+ after"), "{shown}");
    assert!(shown.contains("Both functions gave the same answer."));
}

#[test]
fn the_json_has_a_name_and_two_times_for_each_experiment() {
    let json: Value = output(&mut veclife("why Early-Exit --json")).parse().unwrap();
    let [experiment] = &json["experiments"].as_array().unwrap()[..] else { panic!("{json}") };
    assert_eq!(experiment["name"], "early-exit");
    let [before, after] = ["before_seconds", "after_seconds"].map(|key| &experiment[key]);
    let speed_up = before.as_f64().unwrap() / after.as_f64().unwrap();
    approx::assert_relative_eq!(experiment["speed_up"].as_f64().unwrap(), speed_up, epsilon = 1e-6);
}

#[test]
fn the_docs_have_every_experiment_that_a_wrong_name_lists() {
    let message = failure(&mut veclife("why nothing"), 2);
    let names = message.split_once("possible values:").unwrap().1.split_once(']').unwrap().0;
    let page = std::fs::read_to_string("docs/performance.md").unwrap();
    for name in names.split(',').map(str::trim) {
        assert!(page.contains(&format!("| `{name}` |")), "docs/performance.md lacks {name}");
    }
}
