//! Marking one program, inside a worker.

use std::env::consts::EXE_SUFFIX;
use std::path;
use std::process::{self, Command};

use super::turns::Turn;
use super::worker::Job;
use super::{Args, tools};
use crate::cli::failure::Failure;
use crate::cli::learn;
use crate::lessons::judge::cases::Case;
use crate::lessons::learn::{Language, Verdict};
use crate::render::report::class::Mark;

/// An error says why there is no mark.
pub fn mark(args: &Args, job: &Job) -> Result<Mark, String> {
    let turn = (args.jobs() > 1).then(|| Turn::take(&job.scratch)).transpose();
    let turn = turn.map_err(|error| format!("cannot share the machine ({error}); try --jobs 1"))?;
    match &args.exercise {
        Some(name) => exercise(name, job, turn.as_ref()).map_err(|failure| match failure {
            Failure::Input(why) | Failure::Usage(why) => why,
            other => format!("{other:?}"),
        }),
        None => whole_program(args, job, turn.as_ref()),
    }
}

fn exercise(name: &str, job: &Job, turn: Option<&Turn>) -> Result<Mark, Failure> {
    let check = || learn::check_file(learn::exercise(name)?, &job.program, Some(&job.python));
    let checked = match (check()?, turn) {
        (checked, Some(turn)) if checked.verdict == Verdict::TimeLimit => turn.alone(check)?,
        (checked, _) => checked,
    };
    let (is_ok, verdict) = (checked.verdict == Verdict::Ok, checked.verdict.to_string());
    Ok(Mark {
        passed: is_ok.into(),
        total: 1,
        findings: if is_ok { Vec::new() } else { vec![(verdict.clone(), checked.summary)] },
        diagnosis: verdict,
        seconds: checked.seconds,
        report: checked.report,
    })
}

fn whole_program(args: &Args, job: &Job, turn: Option<&Turn>) -> Result<Mark, String> {
    let language = Language::of_file(&job.program).filter(|_| job.program.is_file());
    let built = job.scratch.join(format!("program-{}{EXE_SUFFIX}", process::id()));
    if language == Some(Language::Rust)
        && let Err(compiler) = tools::build(&job.program, &built)?
    {
        return Ok(Mark::of_build(&compiler, args.tests()));
    }
    let stands_alone = path::absolute(&args.folder).ok().as_deref() == job.program.parent();
    let command = || match (language, &args.run) {
        (Some(Language::Rust), _) => Command::new(&built),
        (None, Some(template)) => template.command(&job.program),
        _ => {
            let mut python = tools::python_command(&job.python, stands_alone);
            python.arg(&job.program);
            python
        }
    };
    let mut execute = |case: &Case, limit| args.exam.execute(command(), case, limit);
    let exam = args.exam.exam();
    Ok(Mark::of(&match turn {
        Some(turn) => exam.give(&mut turn.fair(execute), &mut |_, _, _| {}),
        None => exam.give(&mut execute, &mut |_, _, _| {}),
    }))
}
