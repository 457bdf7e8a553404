//! The worker: it marks one program, and replies in JSON on stdout.

use std::env::consts::EXE_SUFFIX;
use std::process::{self, Command};
use std::{io, path, thread};

use veclife_common::text;
use veclife_course::runner::{self, Tools};
use veclife_course::{Exercise, Language, Verdict};
use veclife_mistakes::Case;
use veclife_system::failure::Failure;
use veclife_system::interrupt::tidy_up_if_possible;
use veclife_system::output::print;

use super::job::Job;
use super::turns::Turn;
use super::{Args, tools};
use crate::Life;
use crate::report::class::Mark;

/// It judges by the `exercise` if there is one, and otherwise by `life`.
pub fn serve(
    args: &Args,
    job: &Job,
    life: Life,
    exercise: Option<&'static Exercise>,
) -> Result<(), Failure> {
    let stop_with_parent = || {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        let _tidy = std::iter::repeat_with(tidy_up_if_possible).flatten().next();
        process::exit(1)
    };
    let watching =
        thread::Builder::new().spawn(stop_with_parent).map_err(|error| error.to_string());
    let reply = watching.and_then(|_| mark(args, job, life, exercise));
    print(&serde_json::json!(reply).to_string())
}

/// An error says why there is no mark.
fn mark(
    args: &Args,
    job: &Job,
    life: Life,
    exercise: Option<&'static Exercise>,
) -> Result<Mark, String> {
    let turn = (args.jobs() > 1).then(|| Turn::take(&job.scratch)).transpose();
    let turn = turn.map_err(|error| format!("cannot share the machine ({error}); try --jobs 1"))?;
    match exercise {
        Some(exercise) => answer(exercise, job, turn.as_ref()).map_err(|failure| match failure {
            Failure::Input(why) | Failure::Usage(why) => why,
            other => format!("{other:?}"),
        }),
        None => whole_program(args, job, life, turn.as_ref()),
    }
}

fn answer(exercise: &'static Exercise, job: &Job, turn: Option<&Turn>) -> Result<Mark, Failure> {
    let language = Language::of_file(&job.program)
        .ok_or_else(|| Failure::in_file(&job.program, "expected a .py or .rs file"))?;
    runner::offered(exercise, language)?;
    let tools = Tools { python: Some(job.python.clone()), time_limit: None };
    let check = || runner::check(exercise, language, &job.program, &tools);
    let report = match (check()?, turn) {
        (late, Some(turn)) if late.finding.verdict() == Verdict::TimeLimit => turn.alone(check)?,
        (report, _) => report,
    };
    let (pass, verdict) = (report.finding.pass(), report.finding.verdict().to_string());
    Ok(Mark {
        passed: pass.is_some().into(),
        total: 1,
        findings: Vec::from_iter(pass.is_none().then(|| (verdict.clone(), report.summary()))),
        diagnosis: verdict,
        seconds: pass.map(|pass| pass.costs.yours.seconds),
        // The page alone gives no solution away.
        report: text::draw(&report.page(false), false),
    })
}

fn whole_program(args: &Args, job: &Job, life: Life, turn: Option<&Turn>) -> Result<Mark, String> {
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
    let exam = args.exam.exam(life);
    Ok(Mark::of(&match turn {
        Some(turn) => exam.give(&mut turn.fair(execute), &mut |_, _, _| {}),
        None => exam.give(&mut execute, &mut |_, _, _| {}),
    }))
}
