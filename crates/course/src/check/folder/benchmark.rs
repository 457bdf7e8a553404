//! The times of an exercise's functions on a large input, for examples/benchmark.rs.

use std::time::Duration;

use super::Check;
use crate::protocol::{Batch, Who};
use crate::runner::{Build, NotRun, Tools};
use crate::source::Source;
use crate::{Exercise, Language};

const CELLS: usize = 250_000;
const ROUNDS: usize = 5;

/// The median seconds of each function.
pub struct Seconds {
    pub plain_loop: f64,
    pub solution: f64,
    /// In numpy, the loop under `numba.njit`. In Rust, the mirror, if there is one.
    pub other: Option<f64>,
}

/// The functions take turns.
pub fn seconds(exercise: &Exercise, language: Language) -> Result<Seconds, String> {
    let (name, function) = (&exercise.name, exercise.function());
    let exercise = exercise.in_folder().ok_or_else(|| format!("{name} is not a folder"))?;
    let plain_loop = exercise.plain_loop(language);
    let other = match language {
        Language::Numpy => {
            Some(format!("{plain_loop}\nimport numba\n{function} = numba.njit({function})\n"))
        }
        Language::Rust => exercise.mirror(language).map(String::from),
    };
    let source = Source::of_text("other", other.as_deref().unwrap_or(plain_loop));
    let tools = Tools { time_limit: Some(Duration::from_secs(600)), ..Tools::default() };
    let mut check = Check::new(exercise, language, &source, &tools)?;
    let input = check.cases.of_size(CELLS);

    let mut times = [Who::Yours, Who::Solution, Who::Loop].map(|who| (who, Vec::new()));
    for round in 0..ROUNDS {
        // Python's loop takes so long that one round is enough for it.
        let runs = |who: Who| round == 0 || language == Language::Rust || who != Who::Loop;
        let mut batch = Batch::default();
        let jobs =
            times.each_ref().map(|&(who, _)| runs(who).then(|| batch.cost(who, &input, true)));
        let replies =
            check.runner.run(Build::Optimised, &batch).map_err(|not_run| match not_run {
                NotRun::Trouble(message) => message,
                _ => format!("{name} cannot be run"),
            })?;
        for ((_, times), job) in times.iter_mut().zip(jobs) {
            let cost = job.map(|job| replies.get(job)).transpose();
            times.extend(
                cost.map_err(|failed| format!("{name} failed: {failed:?}"))?
                    .map(|cost| cost.seconds),
            );
        }
    }
    let [yours, solution, plain_loop] = times.map(|(_, mut times)| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    });
    Ok(Seconds { plain_loop, solution, other: other.map(|_| yours) })
}
