//! An experiment as a difference of sources and a verdict, many as a table, and either as JSON.

use serde_json::json;
use veclife_common::named::Named;
use veclife_common::text::{difference, paragraph, styled};
use veclife_common::wording::counted;

use super::{Effect, Experiment, Function, Measurement};

pub const FOOTER: &str = "\nTimes are medians, in ms. The two functions of each pair gave the same answer.\n\
    To see their code and what the result means: veclife why NAME\n";

/// What is known before the timing: the two functions, merged, with their differences marked.
pub fn introduction(experiment: &Experiment, colour: bool) -> String {
    let [before, after] = experiment.functions.each_ref().map(Function::source);
    format!(
        "{}\n\n{}\n{}",
        styled(&format!("{}: {}", experiment.name, experiment.change), "1", colour),
        difference(&before, &after, colour),
        paragraph(&format!("Timing both on {}.", experiment.input))
    )
}

pub fn conclusion(experiment: &Experiment, measurement: &Measurement) -> String {
    let [before, after] = measurement.medians().map(milliseconds);
    let rounds = counted(measurement.rounds(), "round");
    format!(
        "\n- before {before:>8} ms\n+ after  {after:>8} ms\n\n\
         These are medians of {rounds}. Both functions gave the same answer.\n\n{}",
        paragraph(&verdict(experiment, measurement))
    )
}

pub fn header() -> String {
    columns(["experiment", "the one change", "before", "after", "gain", ""])
}

pub fn row(experiment: &Experiment, measurement: &Measurement) -> String {
    let [before, after] = measurement.medians().map(milliseconds);
    let gain = format!("{:.1}x", measurement.speed_up());
    let effect = measurement.effect().name();
    columns([experiment.name, experiment.change, &before, &after, &gain, effect])
}

fn columns([name, change, before, after, gain, effect]: [&str; 6]) -> String {
    format!("{name:17} {change:32} {before:>6} {after:>6} {gain:>6}  {effect}")
        .trim_end()
        .to_owned()
        + "\n"
}

pub fn json(results: &[(&Experiment, Measurement)]) -> String {
    let object = |(experiment, measurement): &(&Experiment, Measurement)| {
        let [before, after] = measurement.medians();
        json!({
            "name": experiment.name,
            "change": experiment.change,
            "before_seconds": before,
            "after_seconds": after,
            "speed_up": measurement.speed_up(),
            "rounds": measurement.rounds(),
            "effect": measurement.effect().name(),
            "verdict": verdict(experiment, measurement),
            "causes": Vec::from_iter(experiment.causes.iter().map(|cause| cause.name())),
        })
    };
    format!("{}\n", json!({ "experiments": Vec::from_iter(results.iter().map(object)) }))
}

fn verdict(experiment: &Experiment, measurement: &Measurement) -> String {
    let (ratio, effect) = (measurement.speed_up(), measurement.effect());
    let seen = match effect {
        Effect::Faster => format!("The change makes it {ratio:.1} times as fast."),
        Effect::Same => format!("The change makes little difference: {ratio:.2} times the speed."),
        Effect::Slower => format!("The change makes it take {:.1} times as long.", 1.0 / ratio),
        Effect::Unclear => "The rounds disagree about which function is faster.".into(),
    };
    format!("{seen} {}", experiment.lesson(effect))
}

/// With about three digits.
fn milliseconds(seconds: f64) -> String {
    let milliseconds = seconds * 1e3;
    let decimals = (2.0 - milliseconds.log10().floor()).clamp(0.0, 3.0) as usize;
    format!("{milliseconds:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::why::short_circuit::EXPERIMENT;

    #[test]
    fn the_cause_is_stated_only_when_the_time_moved() {
        let said = |after| verdict(&EXPERIMENT, &Measurement([vec![0.1; 5], vec![after; 5]]));
        assert!(said(0.004).starts_with("The change makes it 25.0 times as fast. With || and &&"));
        assert!(said(0.099).contains("not what makes the loop slow"));
        assert!(said(0.2).contains("2.0 times as long") && !said(0.2).contains("branch"));
    }
}
