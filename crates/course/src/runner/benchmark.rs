//! The times of an exercise's functions on a large input, for examples/benchmark.rs.

use std::time::Duration;

use super::Tools;
use super::python::Python;
use super::rust::Rust;
use super::scratch::Scratch;
use crate::check::protocol::{Reply, Task, Who};
use crate::check::{Runner, Stop, cases};
use crate::{Exercise, Language};

const CELLS: usize = 250_000;
const ROUNDS: usize = 5;

/// The median seconds of `source`, of the solution and of the plain loop, which take turns.
pub fn seconds(exercise: &Exercise, language: Language, source: &str) -> Result<[f64; 3], String> {
    let scratch = Scratch::new(
        Tools { time_limit: Some(Duration::from_secs(600)), ..Tools::default() }.limits(),
    )?;
    let runner: &mut dyn Runner = match language {
        Language::Numpy => &mut Python::new(exercise, source.as_bytes(), None, None, scratch)?,
        Language::Rust => &mut Rust::new(exercise, source, None, scratch)?,
    };
    const ALL: [Who; 3] = [Who::Yours, Who::Solution, Who::Loop];
    let input = cases::of_size(exercise, CELLS);
    // Python's loop takes so long that one round is enough for it.
    let who = |round| if round > 0 && language == Language::Numpy { &ALL[..2] } else { &ALL[..] };
    let jobs: Vec<_> = (0..ROUNDS).map(|round| (Task::Cost(who(round)), &input)).collect();
    let replies = match runner.run_optimised(&jobs) {
        Ok(session) => session.replies,
        Err(Stop::Trouble(message)) => return Err(message),
        Err(Stop::Found(_)) => return Err(format!("{} does not compile", exercise.name)),
    };
    let mut times = [const { Vec::new() }; 3];
    for round in 0..ROUNDS {
        let Some(Reply::Costs(costs)) = replies.get(round) else {
            return Err(format!("{} failed: {:?}", exercise.name, replies.get(round)));
        };
        times.iter_mut().zip(costs).for_each(|(times, cost)| times.push(cost.seconds));
    }
    Ok(times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    }))
}
