//! One lap of the race.

use serde_json::json;
use veclife::internals::demos::soup;
use veclife::{EvolveOptions, Method, ReadOptions};

use crate::Answer;

// SAFETY: page/engine/instance.ts provides this function, and WebAssembly checks its type.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn seconds() -> f64;
}

/// A browser's clock is coarse on purpose, so a fast method runs again until this time has passed.
const SHORTEST_SECONDS: f64 = 0.05;

/// The mean time of one method, on the field that `veclife bench` uses.
pub fn lap(method: Method, side: usize, k: usize) -> Answer {
    let start = soup((side, side), 0, &ReadOptions::default())?.field;
    let (began, mut runs) = (seconds(), 0.0);
    loop {
        let mut field = start.clone();
        field.evolve_with(k, EvolveOptions::default().method(method));
        runs += 1.0;
        let passed = seconds() - began;
        if passed >= SHORTEST_SECONDS {
            return Ok(json!({ "seconds": passed / runs, "population": field.population() }));
        }
    }
}
