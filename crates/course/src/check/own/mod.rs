//! Compares a candidate with a user's own loop, whose file also makes the inputs.

mod candidate;
mod habits;
pub mod port;
mod rounding;
mod samples;
pub mod scaling;
mod standard;
pub mod sweep;
mod verdict;

use std::collections::HashSet;

pub use candidate::Candidate;
pub use samples::Unusable;
use samples::{Sample, Samples};
use standard::Expectations;
pub use standard::Leeway;

use super::finding::Evidence;
use super::mismatch::Contract;
use super::pairs::Part;
use super::plan::{Plan, STEPS_FOR_A_PLAN};
use crate::data::{Data, Number};
use crate::protocol::{Batch, Cost, Effect, Failed, Handle, Made, Who};
use crate::runner::Tools;
use crate::runner::python::{Function, Python};
use crate::source::Source;

/// What the loop is run for.
#[derive(Clone, Default)]
pub struct Purpose {
    pub leeway: Leeway,
    /// The user's own values of n, which rise.
    pub sizes: Option<Vec<usize>>,
    /// An answer to an exercise may keep no loop that grows with n, and may not import this file.
    pub is_exercise: bool,
}

/// The loop, with its inputs and its answers.
pub struct Reference {
    pub function: Function,
    purpose: Purpose,
    tools: Tools,
    python: Python,
    samples: Samples,
    contract: Contract,
    /// The loop's answer for each of the samples.
    answers: Vec<Vec<Part>>,
    expectations: Expectations,
    costs: Vec<(Made, Cost)>,
}

impl Reference {
    pub fn run(
        source: Source,
        name: &str,
        purpose: Purpose,
        tools: &Tools,
    ) -> Result<Reference, Unusable> {
        let function = Function {
            is_importable: !purpose.is_exercise,
            ..Function::new(Who::Loop, source, name)
        };
        let mut python = Python::new(std::slice::from_ref(&function), tools);
        let samples = Samples::draw(&mut python, purpose.sizes.as_deref(), tools.seed)?;
        let contract = contract(&samples.all)?;
        let answer = |sample: &Sample| contract.answer(&sample.given.inputs, &sample.effect);
        let answers = Vec::from_iter(samples.all.iter().map(answer));
        let expectations = Expectations::of(answers.iter().flatten(), purpose.leeway);
        let tools = tools.clone();
        Ok(Reference {
            function,
            purpose,
            tools,
            python,
            samples,
            contract,
            answers,
            expectations,
            costs: Vec::new(),
        })
    }

    fn largest(&self) -> &Sample {
        self.samples.all.last().expect("a loop with no sample has no contract")
    }

    /// The largest n at which the loop's answer is known.
    pub fn largest_n(&self) -> usize {
        self.largest().made.n
    }

    /// Runs one job in the loop's process.
    fn ask<T>(
        &mut self,
        add: impl FnOnce(&mut Batch) -> Handle<T>,
    ) -> Result<Result<T, Failed>, String> {
        let mut batch = Batch::default();
        let job = add(&mut batch);
        Ok(self.python.run_or_recall(&batch.jobs)?.get(job))
    }

    fn changes_inputs(&self) -> bool {
        !self.contract.changed.is_empty()
    }

    /// `None` if the loop fails for this input.
    fn cost(&mut self, made: Made) -> Result<Option<Cost>, String> {
        if let Some(&(_, cost)) = self.costs.iter().find(|(known, _)| *known == made) {
            return Ok(Some(cost));
        }
        let changes_inputs = self.changes_inputs();
        let cost = self.ask(|batch| batch.cost(Who::Loop, made, changes_inputs))?.ok();
        self.costs.extend(cost.map(|cost| (made, cost)));
        Ok(cost)
    }

    /// The largest sample up to this n, after one of a third of its size or else the smallest.
    fn small_and_large(&self, most: usize) -> [Made; 2] {
        let all = &self.samples.all;
        let up_to =
            |most: usize| all.iter().rfind(|sample| sample.made.n <= most).unwrap_or(&all[0]).made;
        [up_to((up_to(most).n + 1) / 3), up_to(most)]
    }

    /// Follows the loop's turns, and measures where its time goes.
    pub fn plan(&mut self) -> Result<Plan, String> {
        const LARGEST_PROFILED: usize = 400;
        let [_, made] = self.small_and_large(LARGEST_PROFILED);
        let profile = self.ask(|batch| batch.profile(made))?.unwrap_or_default();
        let inputs = self.samples.inputs();
        let run = |batch: &Batch| self.python.run(&batch.jobs).ok();
        let plan = Plan::follow(run, Who::Loop, inputs, STEPS_FOR_A_PLAN).ok_or(
            "the loop passed a limit while its turns were followed; --time-limit allows more time",
        )?;
        Ok(Plan { profile, ..plan })
    }

    /// An input, as a file for Python's `pickle`.
    pub fn pickled(&mut self, made: Made) -> Result<Vec<u8>, String> {
        self.ask(|batch| batch.save(made))?.map_err(|failed| match failed {
            Failed::Raised(problem) => problem.message,
            _ => "the input could not be made again".into(),
        })
    }

    /// What these first samples can show, whatever the candidate is.
    fn evidence(&mut self, compared: usize) -> Result<Evidence, String> {
        let [first, last] = [0, compared - 1].map(|position| self.samples.all[position].made);
        let remade = self.ask(|batch| batch.make(Made { n: last.n, ..first }, None))?;
        let samples = &self.samples.all[..compared];
        let source = &self.function.source;
        let quoted =
            |line| (source.place(line), source.line(line).unwrap_or_default().trim().into());
        Ok(Evidence {
            different_inputs: HashSet::<_>::from_iter(
                samples.iter().map(|sample| &sample.effect.fingerprint),
            )
            .len(),
            sizes: Some([first.n, last.n]),
            unreached: self.samples.unreached_lines().map(quoted).collect(),
            inputs_ignore_n: first.n < last.n
                && remade.is_ok_and(|remade| remade.inputs == samples[0].given.inputs),
            answers_are_all_alike: compared > 1 && are_all_alike(&self.answers[..compared]),
            loop_fails_at: self.samples.failed_at,
            ..Evidence::default()
        })
    }
}

/// The result counts if the loop ever gives one, and so does every input that it ever changes.
fn contract(samples: &[Sample]) -> Result<Contract, Unusable> {
    let first =
        samples.first().ok_or_else(|| Unusable::because("The loop fails for every small n."))?;
    if samples.iter().any(|sample| sample.given.form != first.given.form) {
        return Err(Unusable::because("`inputs` must give the same number of values for every n."));
    }
    let effects = || samples.iter().map(|sample| &sample.effect);
    let is_changed = |&input: &usize| effects().any(|effect| effect.changed(input));
    let contract = Contract {
        returns: effects().any(|effect| effect.result.is_some()),
        changed: (0..first.given.inputs.len()).filter(is_changed).collect(),
    };
    if !contract.returns && contract.changed.is_empty() {
        return Err(Unusable::because(
            "The loop returns nothing and changes no input, so it has no answer.",
        ));
    }
    match effects().find_map(opaque_result) {
        Some(what) => Err(Unusable::because(format!(
            "The loop's result holds {what}, which cannot be compared."
        ))),
        None => Ok(contract),
    }
}

fn opaque_result(effect: &Effect) -> Option<&str> {
    let mut found = None;
    effect.result.as_ref()?.walk("", &mut |_, data| {
        if let Data::Opaque(what) = data {
            found.get_or_insert(what.as_str());
        }
    });
    found
}

/// Whether the answers are equal, or hold nothing but one number over and over.
fn are_all_alike(answers: &[Vec<Part>]) -> bool {
    let mut only: Option<Number> = None;
    let mut has_others = false;
    for part in answers.iter().flatten() {
        part.data.walk("", &mut |_, data| match data {
            _ if has_others => {}
            Data::Array(value) => {
                has_others =
                    value.numbers().any(|number| only.get_or_insert(number).gap(number) > 0.0)
            }
            Data::Text(_) | Data::Record { .. } => has_others = true,
            _ => {}
        });
    }
    !has_others || answers.iter().all(|answer| *answer == answers[0])
}
