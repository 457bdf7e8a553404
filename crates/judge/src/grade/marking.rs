//! Marking one student on every task.

use std::path::Path;

use super::choice::{Choice, Tries};
use super::feedback::OPENING;
use super::job::{Job, Worker};
use super::submission::Submission;
use super::task::Task;
use super::work::Program;
use crate::report::class::{ERROR, Mark, Marks, NO_PROGRAM, NOT_MARKED, without_controls};

pub struct Marker<'a> {
    pub tasks: &'a [Task],
    pub python: &'a Path,
    pub scratch: &'a Path,
}

impl Marker<'_> {
    /// No two students have the same `place` in the class.
    pub fn mark(&self, place: usize, submission: &Submission) -> Marks {
        let mut worker = Worker::default();
        let mark_task = |(&task, choice): (&Task, &Choice)| {
            let mut mark_program = |program: &Program| {
                let job = self.job(task, program, place, submission);
                let failed = |why: String| Mark::without_tests(NOT_MARKED, task.tests(), &why);
                Mark { file: job.label.clone(), ..worker.mark(&job).unwrap_or_else(failed) }
            };
            let missing = |near: Option<&str>| {
                Mark::missing(task.name(), task.function().unwrap_or_default(), near)
            };
            let found = match choice {
                Choice::Try(tries) => best(tries, &mut mark_program),
                Choice::Missing(near) => Some(missing(near.as_deref())),
                Choice::NoProgram(why) => Some(Mark::without_tests(NO_PROGRAM, task.tests(), why)),
            };
            let mark = found.unwrap_or_else(|| missing(None));
            let file =
                if mark.file.is_empty() { "none".into() } else { without_controls(&mark.file) };
            let exercise = task.exercise().map(|_| task.name().into());
            Mark { exercise, report: format!("{OPENING}{file}\n\n{}", mark.report), ..mark }
        };
        let each = self.tasks.iter().zip(&submission.choices).map(mark_task).collect();
        Marks { each, notes: submission.notes.clone() }
    }

    fn job(&self, task: Task, program: &Program, place: usize, submission: &Submission) -> Job {
        Job {
            task: task.name().into(),
            items: submission.items.clone(),
            program: program.home.clone().into(),
            label: format!("{}{}", submission.section, program.label),
            python: self.python.into(),
            scratch: self.scratch.into(),
            surroundings: self.scratch.join(place.to_string()).into(),
        }
    }
}

/// Of several files that could be the answer, the best counts. `None` if none has the function.
fn best(tries: &Tries, mark_program: &mut impl FnMut(&Program) -> Mark) -> Option<Mark> {
    let mut marks = Vec::new();
    for program in &tries.programs {
        let mark = mark_program(program);
        let is_full = mark.passed == mark.total;
        if !(tries.may_be_missing && mark.diagnosis == ERROR) {
            marks.push(mark);
        }
        if is_full {
            break;
        }
    }
    let scores = marks.iter().map(|mark| format!("{} passed {}", mark.file, mark.passed));
    let scores = (marks.len() > 1).then(|| Vec::from_iter(scores).join(", and ") + ".");
    let mut best = marks.into_iter().rev().max_by_key(|mark| (mark.passed, mark.right_numbers))?;
    best.notes.splice(..0, tries.notes.iter().cloned().chain(scores));
    Some(best)
}
