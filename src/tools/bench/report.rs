//! A benchmark as a table with bars, and as JSON.

use serde_json::json;
use veclife_common::named::Named;
use veclife_common::wording::counted;

use super::{Benchmark, Timing};

const LONGEST_BAR: f64 = 15.0;

pub fn table(bench: &Benchmark) -> String {
    let (h, w) = bench.size;
    let rates = || bench.timings.iter().map(|timing| bench.updates_per_second(timing));
    let (slowest, fastest) = (rates().fold(f64::MAX, f64::min), rates().fold(0.0, f64::max));
    // A log scale, or all but the last rung would have no bar. The slowest gets a short one.
    let bar = |rate: f64| {
        let length = (2.0 * rate / slowest).ln() / (2.0 * fastest / slowest).ln();
        "#".repeat((length * LONGEST_BAR).round() as usize)
    };
    let mut text = format!(
        "{h}x{w}, {}, median of {}\n\n\
         method    from     time ms  G cells/s  speed-up  instructions  rate, log scale\n",
        counted(bench.generations, "generation"),
        counted(bench.timings[0].seconds.len(), "round")
    );
    for timing in &bench.timings {
        let rate = bench.updates_per_second(timing);
        let instructions = match timing.threads {
            1 => timing.instruction_set.into(),
            threads => format!("{} x {threads}", timing.instruction_set),
        };
        text += &format!(
            "{:9} {:5} {:10.2} {:10.2} {:8.1}x  {instructions:12}  {}\n",
            timing.method,
            timing.method.starts_from().map_or("", Named::name),
            timing.median * 1e3,
            rate / 1e9,
            bench.speed_up(timing),
            bar(rate)
        );
    }
    let verdict = if bench.timings.len() > 1 { "All gave the same field" } else { "The field" };
    text + &format!("\n{verdict}: {} alive.\n", bench.population)
}

pub fn json(bench: &Benchmark) -> String {
    let result = |timing: &Timing| {
        json!({
            "method": timing.method.to_string(),
            "instruction_set": timing.instruction_set,
            "threads": timing.threads,
            "seconds": timing.median,
            "cell_updates_per_second": bench.updates_per_second(timing).round() as u64,
            "speed_up": bench.speed_up(timing),
            "rounds": timing.seconds,
        })
    };
    let object = json!({
        "height": bench.size.0,
        "width": bench.size.1,
        "generations": bench.generations,
        "population": bench.population,
        "results": bench.timings.iter().map(result).collect::<Vec<_>>(),
    });
    format!("{object}\n")
}
