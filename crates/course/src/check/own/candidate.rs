//! A function that should do what the loop does, ready to be run.

use super::{Reference, port};
use crate::Language;
use crate::check::finding::{Finding, Stop};
use crate::protocol::{
    Batch, Effect, Failed, Handle, Inputs, Made, MadeInputs, Noise, Replies, Who,
};
use crate::runner::python::{Function, Python};
use crate::runner::rust::Rust;
use crate::runner::{Build, NotRun, Runner};
use crate::source::Source;

pub struct Candidate {
    engine: Engine,
    pub(super) is_the_loop: bool,
}

enum Engine {
    /// It calls `inputs` itself, and so gets the very objects that the loop got.
    Python(Python),
    Rust(Rust),
}

impl Candidate {
    pub(super) fn open(
        reference: &Reference,
        source: &Source,
        name: &str,
        language: Language,
    ) -> Result<Candidate, Stop> {
        let tools = &reference.tools;
        if language == Language::Rust {
            if let Some(obstacle) = port::obstacle(reference) {
                return Err(Finding::NotPortable(obstacle).into());
            }
            let call = port::call(name, &reference.largest().given);
            let rust = match reference.purpose.is_exercise {
                true => Rust::new(source, call, Vec::new(), tools)?,
                false => Rust::of_port(source, call, tools)?,
            };
            return Ok(Candidate { engine: Engine::Rust(rust), is_the_loop: false });
        }
        let functions =
            [Function::new(Who::Yours, source.clone(), name), reference.function.clone()];
        let working_folder = source.folder().filter(|_| reference.purpose.is_exercise);
        let mut python = Python::new(&functions, tools).working_in(working_folder);
        let mut batch = Batch::default();
        let load = batch.load(Who::Yours, true);
        let loaded = python.run(&batch.jobs)?.get(load).map_err(NotRun::DoesNotLoad)?;
        Ok(Candidate { engine: Engine::Python(python), is_the_loop: loaded.is_the_loop })
    }

    pub(super) fn is_python(&self) -> bool {
        matches!(self.engine, Engine::Python(_))
    }

    pub(super) fn run(&mut self, build: Build, batch: &Batch) -> Result<Replies, NotRun> {
        match &mut self.engine {
            Engine::Python(python) => Ok(python.run(&batch.jobs)?),
            Engine::Rust(rust) => rust.run(build, batch),
        }
    }

    pub(super) fn inputs(&self, made: Made, given: &MadeInputs) -> Inputs {
        if self.is_python() { made.into() } else { Inputs::Given(port::case(given)) }
    }

    /// For a size that has no sample. The loop's file may fail to make it.
    pub(super) fn new_inputs(
        &self,
        reference: &mut Reference,
        made: Made,
    ) -> Result<Result<Inputs, Failed>, String> {
        if self.is_python() {
            return Ok(Ok(made.into()));
        }
        let given = reference.ask(|batch| batch.make(made, None))?;
        Ok(given.map(|given| self.inputs(made, &given)))
    }

    /// Rust's arithmetic cannot be moved, so there only the inputs are.
    pub(super) fn noisy_call(
        &self,
        reference: &mut Reference,
        batch: &mut Batch,
        made: Made,
        noise: Noise,
    ) -> Result<Option<Handle<Effect>>, String> {
        if self.is_python() {
            return Ok(Some(batch.noisy_call(Who::Yours, made, noise)));
        }
        let given = reference.ask(|batch| batch.make(made, Some(noise)))?;
        Ok(given.ok().map(|given| batch.call(Who::Yours, self.inputs(made, &given))))
    }
}
