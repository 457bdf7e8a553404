//! The worker: it marks one student's programs, each in a fresh private copy.

use std::cell::RefCell;
use std::env::consts::EXE_SUFFIX;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::{self, Command};
use std::sync::mpsc;
use std::{io, thread};

use veclife_common::text::paragraph;
use veclife_course::{Exercise, Language, Verdict, check_file};
use veclife_mistakes::Case;
use veclife_system::execution::Ending;
use veclife_system::failure::{Failure, shown};
use veclife_system::interrupt::tidy_up_if_possible;
use veclife_system::output::{extension, print};
use veclife_system::process::{Clock, Limits, execute};

use super::inventory::is_code;
use super::job::Job;
use super::private_copy::PrivateCopy;
use super::task::Task;
use super::turns::Turn;
use super::{Args, tools};
use crate::Life;
use crate::function::Function;
use crate::report::class::{Mark, NO_PROGRAM, without_controls};
use crate::report::{memory_limit, time_limit};

/// Answers each job on stdin with a line on stdout. It stops at once when stdin is closed.
pub fn serve(args: &Args, life: Life, tasks: &[Task]) -> Result<(), Failure> {
    let (sender, lines) = mpsc::channel();
    let listen = move || {
        let _ = io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line));
        let _tidy = std::iter::repeat_with(tidy_up_if_possible).flatten().next();
        process::exit(0)
    };
    thread::Builder::new()
        .spawn(listen)
        .map_err(|error| format!("cannot start a thread: {error}"))?;
    for line in lines {
        let job = serde_json::from_str(&line).map_err(|error| error.to_string());
        let reply = job.and_then(|job| mark(args, &job, life, tasks));
        print(&format!("{}\n", serde_json::json!(reply)))?;
    }
    Ok(())
}

/// An error says why there is no mark.
fn mark(args: &Args, job: &Job, life: Life, tasks: &[Task]) -> Result<Mark, String> {
    let task = tasks.iter().find(|task| task.name() == job.task);
    let task = task.ok_or("the course has changed during the marking")?;
    let turn = (args.jobs() > 1).then(|| Turn::take(job.scratch.as_ref())).transpose();
    let turn = turn.map_err(|error| format!("cannot share the machine ({error}); try --jobs 1"))?;
    let copy = PrivateCopy::new(job.surroundings.as_ref(), &job.items).map_err(cannot_copy)?;
    let top = copy.top();
    let program = top.join(&job.program);
    let mut mark = match task.exercise() {
        Some(exercise) => answer(args, exercise, job, (copy, &program), turn.as_ref()),
        None => whole_program(args, job, life, (copy, &program), turn.as_ref()),
    }?;
    // Files are named as the student knows them.
    let folder = |path: &Path| format!("{}{MAIN_SEPARATOR}", shown(path));
    let own_folder = folder(program.parent().unwrap_or(&top));
    for text in mark.findings.iter_mut().map(|(_, detail)| detail).chain([&mut mark.report]) {
        *text = text.replace(&shown(&program), &without_controls(&job.label));
        *text = text.replace(&own_folder, "").replace(&folder(&top), "");
    }
    Ok(mark)
}

fn cannot_copy(error: io::Error) -> String {
    format!("The files could not be copied: {error}.")
}

fn answer(
    args: &Args,
    exercise: &Exercise,
    job: &Job,
    (mut copy, program): (PrivateCopy, &Path),
    turn: Option<&Turn>,
) -> Result<Mark, String> {
    let language = Language::of_file(program).ok_or("expected a .py, .ipynb or .rs file")?;
    let tools = args.tools(Some(job.python.as_ref()), job.scratch.as_ref());
    let check = || check_file(exercise, language, program, &tools);
    let report = match (check()?, turn) {
        (late, Some(turn)) if late.verdict() == Verdict::TimeLimit => {
            copy.restore().map_err(cannot_copy)?;
            turn.alone(check)?
        }
        (report, _) => report,
    };
    let is_right =
        matches!(report.verdict(), Verdict::Ok | Verdict::NotVectorised | Verdict::Wasteful);
    let limit = report.ending().and_then(|ending| match ending {
        Ending::OutOfTime => Some(time_limit(tools.limits())),
        Ending::OutOfMemory => Some(memory_limit(tools.limits())),
        Ending::Flooded => Some("the limit on output".into()),
        _ => None,
    });
    let (has_passed, verdict) = (report.verdict() == Verdict::Ok, report.verdict().to_string());
    let why = report.cause().unwrap_or_else(|| report.summary());
    Ok(Mark {
        passed: has_passed.into(),
        total: 1,
        right_numbers: is_right.into(),
        notes: Vec::from_iter(limit.map(|limit| format!("It met {limit}."))),
        findings: Vec::from_iter((!has_passed).then(|| (verdict.clone(), why))),
        diagnosis: verdict,
        seconds: report.seconds(),
        report: report.text(false),
        ..Mark::default()
    })
}

fn whole_program(
    args: &Args,
    job: &Job,
    life: Life,
    (copy, program): (PrivateCopy, &Path),
    turn: Option<&Turn>,
) -> Result<Mark, String> {
    // The teacher's own command may be what opens a notebook.
    let is_for_own_command = args.run.is_some() && extension(program) == "ipynb";
    let language = Language::of_file(program).filter(|_| program.is_file() && !is_for_own_command);
    let limits = args.exam.limits(Clock::Fair);
    let built = Path::new(&job.scratch).join(format!("program-{}{EXE_SUFFIX}", process::id()));
    if language == Some(Language::Rust)
        && let Err(compiler) = tools::build(program, &built, limits)?
    {
        return Ok(Mark::of_build(&compiler, Task::Life.tests()));
    }
    let folder = own_folder(program, &copy.top());
    let in_own_folder = |mut command: Command| {
        command.current_dir(&folder).env("PWD", &folder);
        command
    };
    // A lone file has the name of its student, and `numpy.py` must not import itself.
    let code_files = job.items.iter().filter(|item| is_code(item.home.as_ref())).count();
    let home = (code_files > 1).then_some(program);
    let python = || in_own_folder(tools::python_command(job.python.as_ref(), home));
    let search = language
        .map_or(Ok(None), |_| Function::find(&python, program, limits, job.scratch.as_ref()));
    let function = match search {
        Ok(function) => function,
        Err(why) => return Ok(Mark::without_tests(NO_PROGRAM, Task::Life.tests(), &why)),
    };
    let own_command = args.run.as_ref().map(|template| template.anchored(&folder));
    let command = || match (language, &own_command, &function) {
        (Some(Language::Rust), ..) => in_own_folder(Command::new(&built)),
        (None, Some(template), _) => in_own_folder(template.command(program)),
        (.., Some(function)) => function.command(),
        _ => {
            let mut python = python();
            python.arg(program);
            python
        }
    };
    let (copy, trouble) = (RefCell::new(copy), RefCell::new(None));
    let mut execute = |case: &Case, time| {
        if let Err(error) = copy.borrow_mut().restore() {
            trouble.replace(Some(error));
        }
        execute(command(), &case.input(), Limits { time, ..limits })
    };
    let exam = args.exam.exam(life);
    let report = match turn {
        Some(turn) => exam.give(&mut turn.fair(execute), &mut |_, _, _| {}),
        None => exam.give(&mut execute, &mut |_, _, _| {}),
    };
    if let Some(error) = trouble.take() {
        return Err(cannot_copy(error));
    }
    let mut mark = Mark::of(&report, limits);
    if let Some(note) = function.as_ref().and_then(Function::note) {
        mark.report.insert_str(0, &(paragraph(&note) + "\n"));
        mark.notes.insert(0, note);
    }
    Ok(mark)
}

/// The folder from which the student would run it. `cargo run` starts beside Cargo.toml.
fn own_folder(program: &Path, top: &Path) -> PathBuf {
    let mut folders = program.ancestors().filter(|above| above.is_dir() && above.starts_with(top));
    let is_rust = Language::of_file(program) == Some(Language::Rust);
    let package = folders.clone().find(|folder| is_rust && folder.join("Cargo.toml").is_file());
    package.or(folders.next()).unwrap_or(top).into()
}
