//! The worker: it marks one program, and replies in JSON on stdout.

use std::env::consts::EXE_SUFFIX;
use std::process::{self, Command};
use std::{io, thread};

use veclife_common::text::{self, paragraph};
use veclife_course::runner;
use veclife_course::{Exercise, Language, Verdict};
use veclife_mistakes::Case;
use veclife_system::execution::Ending;
use veclife_system::failure::Failure;
use veclife_system::interrupt::tidy_up_if_possible;
use veclife_system::output::print;
use veclife_system::process::{Clock, Limits, execute};

use super::job::Job;
use super::turns::Turn;
use super::{Args, tools};
use crate::Life;
use crate::function::Function;
use crate::report::class::Mark;
use crate::report::{memory_limit, time_limit};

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
        Some(exercise) => {
            answer(args, exercise, job, turn.as_ref()).map_err(|failure| match failure {
                Failure::Input(why) | Failure::Usage(why) => why,
                other => format!("{other:?}"),
            })
        }
        None => whole_program(args, job, life, turn.as_ref()),
    }
}

fn answer(
    args: &Args,
    exercise: &Exercise,
    job: &Job,
    turn: Option<&Turn>,
) -> Result<Mark, Failure> {
    let language = Language::of_file(&job.program)
        .ok_or_else(|| Failure::in_file(&job.program, "expected a .py or .rs file"))?;
    let tools = args.exam.tools(&job.python);
    let check = || runner::check(exercise, language, (&job.program, job.home.as_deref()), &tools);
    let report = match (check()?, turn) {
        (late, Some(turn)) if late.finding.verdict() == Verdict::TimeLimit => turn.alone(check)?,
        (report, _) => report,
    };
    let is_right = matches!(
        report.finding.verdict(),
        Verdict::Ok | Verdict::NotVectorised | Verdict::Wasteful
    );
    let limit = report.finding.ending().and_then(|ending| match ending {
        Ending::OutOfTime => Some(time_limit(tools.limits())),
        Ending::OutOfMemory => Some(memory_limit(tools.limits())),
        Ending::Flooded => Some("the limit on output".into()),
        _ => None,
    });
    let (pass, verdict) = (report.finding.pass(), report.finding.verdict().to_string());
    let why = report.finding.cause().map_or_else(|| report.summary(), String::from);
    Ok(Mark {
        passed: pass.is_some().into(),
        total: 1,
        right_numbers: is_right.into(),
        file: String::new(),
        notes: Vec::from_iter(limit.map(|limit| format!("It met {limit}."))),
        findings: Vec::from_iter(pass.is_none().then(|| (verdict.clone(), why))),
        diagnosis: verdict,
        seconds: pass.map(|pass| pass.costs.yours.seconds),
        // The page alone gives no solution away.
        report: text::draw(&report.page(false), false),
    })
}

fn whole_program(args: &Args, job: &Job, life: Life, turn: Option<&Turn>) -> Result<Mark, String> {
    let language = Language::of_file(&job.program).filter(|_| job.program.is_file());
    let limits = args.exam.limits(Clock::Fair);
    let built = job.scratch.join(format!("program-{}{EXE_SUFFIX}", process::id()));
    if language == Some(Language::Rust)
        && let Err(compiler) = tools::build(&job.program, &built, limits)?
    {
        return Ok(Mark::of_build(&compiler, args.tests()));
    }
    let python = || tools::python_command(&job.python, job.home.as_deref());
    let function = Function::find(&python, &job.program, limits);
    let command = || match (language, &args.run, &function) {
        (Some(Language::Rust), ..) => Command::new(&built),
        (None, Some(template), _) => template.command(&job.program),
        (.., Some(function)) => function.command(),
        _ => {
            let mut python = python();
            python.arg(&job.program);
            python
        }
    };
    let mut execute =
        |case: &Case, time| execute(command(), &case.input(), Limits { time, ..limits });
    let exam = args.exam.exam(life);
    let report = match turn {
        Some(turn) => exam.give(&mut turn.fair(execute), &mut |_, _, _| {}),
        None => exam.give(&mut execute, &mut |_, _, _| {}),
    };
    let mut mark = Mark::of(&report, limits);
    if let Some(note) = function.as_ref().map(Function::note) {
        mark.report.insert_str(0, &(paragraph(&note) + "\n"));
        mark.notes.insert(0, note);
    }
    Ok(mark)
}
