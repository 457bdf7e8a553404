//! The inputs of a user's own loop, which its file makes, and the loop's answers for them.

use veclife_common::wording::printable;

use super::Runner;
use super::cases::Case;
use super::faults::Effect;
use super::finding::Finding;
use super::protocol::{Cost, Part, Problem, Reply, Task};
use super::{Session, Stop};
use crate::Exercise;
use crate::exercise::Input;
use crate::value::{Tolerance, Value};

/// The sizes between which Python's work must not grow.
const GROWING: [usize; 2] = [20, 60];

/// The user's own choices. `None` stands for the default.
#[derive(Clone, Copy, Default)]
pub struct Leeway {
    pub relative: Option<f64>,
    pub absolute: Option<f64>,
}

pub struct Sample {
    pub n: usize,
    pub given: Case,
    /// It is empty if the loop was not run.
    pub expected: Vec<Part<Value>>,
    pub cost: Option<Cost>,
}

pub struct Samples {
    /// Smallest first. There is at least one, and the last has a cost.
    pub compared: Vec<Sample>,
    /// `None` if the file cannot make inputs of those sizes.
    pub growing: Option<[Case; 2]>,
    leeway: Leeway,
    /// For each part of the answer, the size that its numbers usually have.
    scales: Vec<f64>,
}

/// Why a loop cannot be used.
pub enum Unusable {
    /// With the names of the loop's parameters.
    NoInputs(Vec<String>),
    Fails(Problem),
    Stopped(Stop),
}

impl From<Stop> for Unusable {
    fn from(stop: Stop) -> Self {
        Unusable::Stopped(stop)
    }
}

fn fails(message: &str) -> Unusable {
    Unusable::Fails(Problem { line: None, message: message.into() })
}

/// The exercise, completed by running its loop. `runner` holds the loop's file.
pub fn complete(
    exercise: &Exercise,
    runner: &mut dyn Runner,
    leeway: Leeway,
) -> Result<Exercise, Unusable> {
    let nothing = Case::new();
    let jobs =
        [Task::Samples, Task::Make(GROWING[0]), Task::Make(GROWING[1])].map(|it| (it, &nothing));
    let Session { mut replies, execution, .. } = runner.run_checked(&jobs)?;
    let is_last = |it: &Reply| !matches!(it, Reply::Made { .. } | Reply::Returned { .. });
    let end = replies.iter().position(is_last);
    let growing = match end.map(|end| (end, &replies[end])) {
        Some((end, Reply::Costs(_))) => replies.split_off(end + 1),
        Some((_, Reply::NoInputs(names))) => return Err(Unusable::NoInputs(names.clone())),
        Some((_, Reply::Raised(it) | Reply::Broken(it))) => {
            return Err(Unusable::Fails(it.clone()));
        }
        Some(_) => return Err(fails("The loop is not written yet.")),
        None => return Err(Stop::from(Finding::Ended(execution.ending, None)).into()),
    };

    let mut exercise = exercise.clone();
    for reply in &replies {
        match reply {
            Reply::Made { form, parts, .. } => {
                let call = format!("{}{form}", exercise.function());
                if !exercise.inputs.is_empty() && call != exercise.call {
                    return Err(fails("`inputs` must give the same number of values for every n."));
                }
                exercise.call = call;
                exercise.inputs = parts.iter().map(|it| Input::named(printable(&it.0))).collect();
            }
            Reply::Returned { result, after } => {
                exercise.returns |= !result.is_empty();
                exercise.changed.extend((0..after.len()).filter(|&it| after[it].is_some()));
            }
            _ => {}
        }
    }
    exercise.changed.sort();
    exercise.changed.dedup();
    let compared = read(&exercise, replies);
    if compared.iter().any(|sample| sample.expected.is_empty()) {
        return Err(fails("The loop returns nothing and changes no input, so it has no answer."));
    }
    let growing =
        Vec::from_iter(read(&exercise, growing).into_iter().map(|it| it.given)).try_into().ok();
    let scales = (0..compared[0].expected.len()).map(|part| usual_size(&compared, part)).collect();
    let mut samples = Samples { compared: Vec::new(), growing, leeway, scales };
    samples.compared = compared.into_iter().map(|sample| samples.tolerant(sample)).collect();
    exercise.samples = Some(samples.into());
    Ok(exercise)
}

impl Samples {
    /// One more sample, unless the file cannot make it. `task` is `Make` or `Sample`.
    pub fn another(
        &self,
        exercise: &Exercise,
        runner: &mut dyn Runner,
        task: Task,
    ) -> Option<Sample> {
        let session = runner.run_checked(&[(task, &Case::new())]).ok()?;
        let sample = read(exercise, session.replies).pop()?;
        (sample.given.len() == exercise.inputs.len()).then(|| self.tolerant(sample))
    }

    /// A fixed absolute tolerance would accept anything for an answer that is made of tiny numbers.
    fn tolerant(&self, mut sample: Sample) -> Sample {
        for (part, (_, value)) in sample.expected.iter_mut().enumerate() {
            let (precision, scale) =
                (value.kind().precision(), self.scales.get(part).unwrap_or(&0.0));
            // Integers are exact, unless the user gives an absolute tolerance.
            let relative = self.leeway.relative.filter(|_| precision > 0.0).unwrap_or(precision);
            let absolute = self.leeway.absolute.unwrap_or(relative * scale);
            value.tolerance = Tolerance { relative, absolute };
        }
        sample
    }
}

fn read(exercise: &Exercise, replies: Vec<Reply>) -> Vec<Sample> {
    let mut samples: Vec<Sample> = Vec::new();
    for reply in replies {
        match (reply, samples.last_mut()) {
            (Reply::Made { n, parts, .. }, _) => {
                let given = parts.into_iter().flat_map(|part| part.1).collect();
                samples.push(Sample { n, given, expected: Vec::new(), cost: None });
            }
            (Reply::Returned { result, after }, Some(sample)) => {
                let parts = Effect { given: &sample.given, result: &result, after: &after }
                    .answer(exercise);
                sample.expected =
                    parts.into_iter().filter_map(|it| Some((it.0, it.1.ok()?))).collect();
            }
            (Reply::Costs(costs), Some(sample)) => sample.cost = costs.first().copied(),
            _ => {}
        }
    }
    samples
}

/// The median size of the numbers that are not 0, in one part of the smaller answers.
fn usual_size(samples: &[Sample], part: usize) -> f64 {
    let values = samples.iter().filter_map(|sample| sample.expected.get(part));
    let numbers = values.flat_map(|(_, value)| value.numbers().take(100)).map(|it| it.parts());
    let mut sizes = Vec::from_iter(numbers.map(|(a, b)| a.hypot(b)).filter(|it| it.is_normal()));
    sizes.sort_by(f64::total_cmp);
    sizes.get(sizes.len() / 2).copied().unwrap_or(0.0)
}
