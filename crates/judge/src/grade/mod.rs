//! `veclife grade`: marks a folder of submissions, each in a worker process of its own.

mod job;
mod sheet;
mod submission;
mod tools;
mod turns;
mod worker;

use std::fs;
use std::io::{self, IsTerminal};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, mpsc};
use std::thread;

use veclife_common::wording::counted;
use veclife_course::command::chosen;
use veclife_course::{Course, Exercise, Language};
use veclife_system::arguments::from_one_to;
use veclife_system::failure::{Failure, tell};
use veclife_system::interrupt::{locked, temporary_folder};
use veclife_system::output::write_bytes;

use crate::Life;
use crate::check::ExamArgs;
use crate::report::class::{self, Mark};
use job::Job;
use sheet::Sheet;
use submission::Submission;
use tools::Template;

#[derive(clap::Args)]
#[command(after_help = "This is not a sandbox: every submission runs with all your rights.")]
pub struct Args {
    /// A folder with one file or one folder for each student
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Write the marks to this CSV file instead of stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write each student's report into this folder
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// The Python for .py files [default: the nearest .venv, else the PATH]
    #[arg(long, value_name = "PATH")]
    python: Option<PathBuf>,
    /// How to run what is neither .py nor .rs; {} stands for its path
    #[arg(long, value_name = "COMMAND", conflicts_with = "exercise")]
    run: Option<Template>,
    /// Mark this exercise instead of Life. It may be a Python file, as `compare` takes it
    #[arg(long, value_name = "NAME")]
    exercise: Option<String>,
    /// The teacher's course that has the exercise [default: veclife's]
    #[arg(long, value_name = "FOLDER", conflicts_with = "run")]
    course: Option<PathBuf>,
    /// Submissions to mark at once [default and most: one per core]
    #[arg(short, long, value_name = "N", value_parser = from_one_to(u32::MAX))]
    jobs: Option<usize>,
    #[command(flatten)]
    exam: ExamArgs,
    /// Mark one program and reply on stdout. Only `grade` itself uses this
    #[arg(long, hide = true, num_args = Job::WORDS)]
    worker: Option<Vec<PathBuf>>,
}

impl Args {
    fn jobs(&self) -> usize {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        self.jobs.map_or(cores, |jobs| jobs.min(cores))
    }

    /// `None` stands for Life.
    fn exercise(&self, ours: &'static Course) -> Result<Option<&'static Exercise>, Failure> {
        let file =
            self.exercise.as_deref().map(Path::new).filter(|it| Language::of_file(it).is_some());
        let course = chosen(file.or(self.course.as_deref()), ours)?;
        match (&self.exercise, &Vec::from_iter(course.exercises())[..]) {
            (Some(name), _) if file.is_none() => {
                course.find(name).map(Some).map_err(Failure::Usage)
            }
            (_, &[only]) => Ok(Some(only)),
            _ if self.course.is_none() => Ok(None),
            _ => Err(Failure::Usage(
                "this course has several exercises, so --exercise must name one".into(),
            )),
        }
    }

    /// An exercise counts as one test.
    fn tests(&self) -> usize {
        if self.exercise.is_some() || self.course.is_some() { 1 } else { crate::exam::cases::TESTS }
    }
}

pub fn run(args: &Args, life: Life, course: &'static Course) -> Result<(), Failure> {
    let exercise = args.exercise(course)?;
    if let Some(words) = &args.worker {
        return worker::serve(args, &Job::from_words(words), life, exercise);
    }
    let submissions = submission::find(args, exercise)?;
    let python = tools::prepare(args, exercise, &submissions)?;
    if let Some(folder) = &args.feedback {
        fs::create_dir_all(folder).map_err(|error| Failure::in_file(folder, error))?;
    }
    let mut sheet = Sheet::open(args.output.as_deref(), submissions.len())?;
    let (scratch, _removal) = temporary_folder().map_err(Failure::Input)?;

    let shows_progress = io::stderr().is_terminal();
    if shows_progress {
        let how_many = counted(submissions.len(), "submission");
        tell(format_args!("Marking {how_many}, {} at a time.", args.jobs()));
    }
    let mark = |submission: &Submission| match &submission.program {
        Ok(program) => {
            let job =
                Job { program: program.clone(), python: python.clone(), scratch: scratch.clone() };
            job.send().unwrap_or_else(|why| Mark::without_tests("not-marked", args.tests(), &why))
        }
        Err(why) => Mark::without_tests("no-program", args.tests(), why),
    };
    // A report that cannot be written must not cost the others their marks.
    let mut feedback = Ok(());
    in_parallel(args.jobs(), &submissions, mark, |submission, mark| {
        if let Some(folder) = &args.feedback {
            let path = folder.join(format!("{}.txt", submission.student));
            let written = write_bytes(&path, &mark.report);
            feedback = std::mem::replace(&mut feedback, Ok(())).and(written);
        }
        if shows_progress {
            tell(class::progress(
                sheet.marks().count() + 1,
                submissions.len(),
                &submission.student,
                &mark,
            ));
        }
        sheet.add(&submission.student, mark)
    })?;
    let summary = class::summary(sheet.marks());
    sheet.close()?;
    tell(summary);
    feedback
}

/// Marks on several threads, and records each mark on this one.
fn in_parallel(
    jobs: usize,
    submissions: &[Submission],
    mark: impl Fn(&Submission) -> Mark + Sync,
    mut record: impl FnMut(&Submission, Mark) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let waiting = Mutex::new(submissions.iter());
    let next = || locked(&waiting).next();
    let (sender, marked) = mpsc::channel();
    thread::scope(|scope| {
        for sender in vec![sender; jobs] {
            let (next, mark) = (&next, &mark);
            let work =
                move || std::iter::from_fn(next).all(|it| sender.send((it, mark(it))).is_ok());
            thread::Builder::new()
                .spawn_scoped(scope, work)
                .map_err(|error| Failure::Input(format!("cannot start a thread: {error}")))?;
        }
        marked.into_iter().try_for_each(|(submission, mark)| record(submission, mark))
    })
}
