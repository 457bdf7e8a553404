//! An answer and the exercise's own functions, ready to be run.

use crate::Language;
use crate::exercise::InFolder;
use crate::protocol::{Batch, Edit, Job, Replies, Who};
use crate::runner::python::outline::Outline;
use crate::runner::python::{Function, Python};
use crate::runner::rust::{Call, Rust, Variable};
use crate::runner::{Build, NotRun, Runner, Tools};
use crate::source::{Source, rust};

pub fn open<'a>(
    exercise: &'a InFolder,
    language: Language,
    answer: &Source,
    tools: &'a Tools,
) -> Result<Box<dyn Runner + 'a>, String> {
    let mut ours = vec![(Who::Loop, exercise.plain_loop(language).to_owned())];
    ours.extend(exercise.solution(language).map(|code| (Who::Solution, rust::essence(code))));
    if language == Language::Rust {
        ours.extend(traps(exercise, language, tools)?);
        return Ok(Box::new(Rust::new(answer, call(exercise), ours, tools)?));
    }
    let function = Function::new(Who::Yours, answer.clone(), exercise.manifest.function());
    let yours = Python::new(&[function], tools).with_rules_of(&exercise.manifest);
    Ok(Box::new(InPython {
        exercise,
        tools,
        ours: python_with(exercise, ours, tools),
        yours: yours.working_in(answer.folder()),
        is_loaded: false,
    }))
}

/// Each trap as a whole file: the loop's function, with another body.
pub fn traps(
    exercise: &InFolder,
    language: Language,
    tools: &Tools,
) -> Result<Vec<(Who, String)>, String> {
    let (name, plain_loop) = (exercise.manifest.function(), exercise.plain_loop(language));
    let (start, end) = match language {
        Language::Rust => {
            (format!("use ndarray::*;\n{}", rust::signature(plain_loop, name)), "}\n")
        }
        Language::Numpy => {
            let outline = Outline::of(&Source::of_text("loop.py", plain_loop), tools)?;
            let opening = outline.function(name).map(|function| function.opening());
            (format!("import numpy as np\n{}", opening.unwrap_or_default()), "")
        }
    };
    let whole_file = |position: usize| {
        let body = exercise.manifest.traps[position].code(language).unwrap_or_default();
        let body: String = body.lines().map(|line| format!("    {line}\n")).collect();
        (Who::Trap(position), format!("{start}\n{body}{end}"))
    };
    Ok(exercise.traps(language).into_iter().map(whole_file).collect())
}

fn call(exercise: &InFolder) -> Call {
    let mut variables = Vec::new();
    for input in &exercise.manifest.inputs {
        let (name, dtype) = (&input.name, &input.dtype);
        let pattern = match input.sides().count() {
            0 => format!("{name}: {dtype}"),
            axes => format!("mut {name}: &mut ::ndarray::Array{axes}<{dtype}>"),
        };
        variables.push(Variable { input: name.clone(), pattern });
    }
    Call { expression: exercise.manifest.call.clone(), variables }
}

fn python_with(exercise: &InFolder, files: Vec<(Who, String)>, tools: &Tools) -> Python {
    let function = |(who, code): (Who, String)| {
        let source = Source::of_text(exercise.folder.join(who.name() + ".py"), code);
        Function::new(who, source, exercise.manifest.function())
    };
    let functions = Vec::from_iter(files.into_iter().map(function));
    Python::new(&functions, tools).with_rules_of(&exercise.manifest)
}

/// The answer has a process of its own, so it can neither import our code nor change what that gives.
struct InPython<'a> {
    exercise: &'a InFolder,
    tools: &'a Tools,
    ours: Python,
    yours: Python,
    is_loaded: bool,
}

impl Runner for InPython<'_> {
    fn run(&mut self, build: Build, batch: &Batch) -> Result<Replies, NotRun> {
        if build == Build::Traps {
            let traps = traps(self.exercise, Language::Numpy, self.tools)?;
            return Ok(python_with(self.exercise, traps, self.tools).run_or_recall(&batch.jobs)?);
        }
        let is_yours = |job: &Job| matches!(job.who, Who::Yours | Who::Edited(_));
        let (your_jobs, our_jobs): (Vec<Job>, Vec<Job>) =
            batch.jobs.iter().cloned().partition(is_yours);
        if !self.is_loaded && !your_jobs.is_empty() {
            let mut loading = Batch::default();
            let load = loading.load(Who::Yours, false);
            self.yours.run(&loading.jobs)?.get(load).map_err(NotRun::DoesNotLoad)?;
            self.is_loaded = true;
        }
        let (ours, yours) = (self.ours.run_or_recall(&our_jobs)?, self.yours.run(&your_jobs)?);

        let (mut our_messages, mut your_messages) =
            (ours.messages.into_iter(), yours.messages.into_iter());
        let mut messages = Vec::new();
        for job in &batch.jobs {
            let (message, ending) = match is_yours(job) {
                true => (your_messages.next(), &yours.ending),
                false => (our_messages.next(), &ours.ending),
            };
            let Some(message) = message else {
                return Ok(Replies { messages, ending: ending.clone() });
            };
            messages.push(message);
        }
        Ok(Replies { messages, ending: yours.ending })
    }

    fn prepare_edits(&mut self) -> Option<usize> {
        let mut batch = Batch::default();
        let count = batch.edits();
        self.yours.run(&batch.jobs).ok()?.get(count).ok()
    }

    fn describe_edit(&mut self, position: usize) -> Option<Edit> {
        let mut batch = Batch::default();
        let edit = batch.describe(position);
        self.yours.run(&batch.jobs).ok()?.get(edit).ok()
    }
}
