//! One lap of the race.

use serde_json::json;
use veclife::internals::demos::soup;
use veclife::internals::tools::bench::Contest;
use veclife::{Method, ReadOptions};

use crate::{Answer, boundary};

/// Times one method once, on the field that `veclife bench` uses.
pub fn lap(method: Method, side: usize, k: usize) -> Answer {
    let start = &soup((side, side), 0, &ReadOptions::default())?.field;
    let contest = Contest { start, k, methods: &[method], threads: 1, rounds: Some(1) };
    let bench = contest.run(&|| boundary::seconds(), &mut |_| true);
    let bench = bench.expect("one run has nothing to disagree with");
    Ok(json!({ "seconds": bench.timings[0].median, "population": bench.population }))
}
