//! `veclife grade`: marks the submissions of a class, each in a worker process of its own.

mod archive;
mod choice;
mod feedback;
mod job;
mod names;
mod notebook;
mod sheet;
mod submission;
mod tools;
mod turns;
mod work;
mod worker;

use std::io::{self, IsTerminal};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, mpsc};
use std::thread;

use veclife_common::wording::counted;
use veclife_course::command::chosen;
use veclife_course::{Course, Language};
use veclife_system::arguments::from_one_to;
use veclife_system::failure::{Failure, shown, tell};
use veclife_system::interrupt::{locked, temporary_folder};
use veclife_system::output::{extension, print};

use crate::Life;
use crate::check::ExamArgs;
use crate::report::class::{self, Mark, without_controls};
use choice::Task;
use feedback::{Feedback, Report};
use job::Job;
use sheet::{Sheet, is_sheet};
use submission::{Class, Submission};
use tools::Template;
use work::Program;

#[derive(clap::Args)]
#[command(after_help = "This is not a sandbox: every submission runs with all your rights.")]
pub struct Args {
    /// The zip from Moodle or Canvas, or a folder with one file or folder for each student
    #[arg(value_name = "CLASS")]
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
    /// List who would be marked, from which file, and what is skipped. Nothing is run
    #[arg(long)]
    dry_run: bool,
    /// What one student's zips may hold; the zip of a class may hold 20 times as much
    #[arg(long, value_name = "MB", default_value_t = 100, value_parser = from_one_to(u32::MAX))]
    zip_limit: usize,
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

    fn zip_bytes(&self) -> u64 {
        (self.zip_limit as u64) << 20
    }

    fn task(&self, ours: &'static Course) -> Result<Task<'static>, Failure> {
        let file =
            self.exercise.as_deref().map(Path::new).filter(|it| Language::of_file(it).is_some());
        let course = chosen(file.or(self.course.as_deref()), ours)?;
        match (&self.exercise, &Vec::from_iter(course.exercises())[..]) {
            (Some(name), _) if file.is_none() => {
                course.find(name).map(|it| Some((it, course))).map_err(Failure::Usage)
            }
            (_, &[only]) => Ok(Some((only, course))),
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
    let task = args.task(course)?;
    let exercise = task.map(|(exercise, _)| exercise);
    if let Some(words) = &args.worker {
        return worker::serve(args, &Job::from_words(words), life, exercise);
    }
    let (scratch, _removal) = temporary_folder()?;
    let class = submission::find(args, task, &scratch)?;
    protect_the_work(args)?;
    if args.dry_run {
        return print(&plan(&class));
    }
    let submissions = &class.submissions;
    let python = tools::prepare(args, exercise, submissions)?;
    if exercise.is_some() && args.exam.seed != 0 {
        tell("note: an exercise always has the same inputs, so --seed changes nothing");
    }
    let students = submissions.iter().map(|submission| submission.student.label.as_str());
    let feedback = args.feedback.as_ref().map(|folder| Feedback::open(folder, students));
    let mut feedback = feedback.transpose()?;
    let sheet = Sheet::open(args.output.as_deref(), submissions.len())?;

    let shows_progress = io::stderr().is_terminal();
    if shows_progress {
        let how_many = counted(submissions.len(), "submission");
        tell(format_args!("Marking {how_many}, {} at a time.", args.jobs()));
    }
    let mut marks = Vec::new();
    let mark = |submission: &Submission| mark(submission, args.tests(), &python, &scratch);
    in_parallel(args.jobs(), submissions, mark, |(place, Submission { student, .. }), mark| {
        if let Some(feedback) = &mut feedback {
            let subject = exercise.map_or("Life", |exercise| &exercise.name).into();
            let is_marked = mark.diagnosis != NOT_MARKED;
            let report = Report { subject, text: mark.report.clone(), is_marked };
            feedback.add(&student.label, vec![report]);
        }
        if shows_progress {
            tell(class::progress(marks.len() + 1, submissions.len(), &student.label, &mark));
        }
        sheet.add(place, student, &mark)?;
        marks.push(mark);
        Ok(())
    })?;
    sheet.close()?;
    tell(class::summary(marks.iter()));
    feedback.map_or(Ok(()), Feedback::close)
}

const NOT_MARKED: &str = "not-marked";

/// Of several files that could be the program, the best counts.
fn mark(submission: &Submission, tests: usize, python: &Path, scratch: &Path) -> Mark {
    let mut marks = Vec::new();
    for Program { label, path, home } in submission.programs.iter().flatten() {
        let job = Job {
            program: path.clone(),
            home: home.clone(),
            python: python.into(),
            scratch: scratch.into(),
        };
        let mark = job.send().unwrap_or_else(|why| Mark::without_tests(NOT_MARKED, tests, &why));
        // A report names the file as the student knows it.
        let report = mark.report.replace(&shown(path), &without_controls(label));
        let report = format!("File: {}\n\n{report}", without_controls(label));
        let is_full = mark.passed == tests;
        marks.push(Mark { file: label.clone(), report, ..mark });
        if is_full {
            break;
        }
    }
    let scores = marks.iter().map(|it| format!("{} passed {}", it.file, it.passed));
    let scores = (marks.len() > 1).then(|| Vec::from_iter(scores).join(", and ") + ".");
    let best = marks.into_iter().rev().max_by_key(|mark| (mark.passed, mark.right_numbers));
    let why = submission.programs.as_ref().err().map_or("", String::as_str);
    let mut mark = best.unwrap_or_else(|| {
        let mark = Mark::without_tests("no-program", tests, why);
        Mark { report: format!("{}none\n\n{}", feedback::OPENING, mark.report), ..mark }
    });
    mark.notes.splice(..0, submission.notes.iter().cloned().chain(scores));
    mark
}

/// Refuses to write marks or reports over anything that was handed in.
fn protect_the_work(args: &Args) -> Result<(), Failure> {
    let class_folder = args.folder.canonicalize().unwrap_or_default();
    let inside = |path: &Option<PathBuf>| {
        path.as_ref()?.canonicalize().ok().filter(|it| it.starts_with(&class_folder))
    };
    let holds_only_reports = |folder: &PathBuf| {
        let files = work::entries(folder).unwrap_or_default();
        folder.parent() == Some(&class_folder)
            && folder.is_dir()
            && files.iter().all(|it| extension(it) == "txt" || archive::is_litter(&work::name(it)))
            && (files.is_empty() || files.iter().any(|file| feedback::is_report(file)))
    };
    let output = inside(&args.output).filter(|it| !is_sheet(it)).map(|it| ("-o", it));
    match output.or(inside(&args.feedback)
        .filter(|it| !holds_only_reports(it))
        .map(|it| ("--feedback", it)))
    {
        Some((flag, path)) => Err(Failure::Usage(format!(
            "{} was handed in, so {flag} needs another name",
            shown(&path)
        ))),
        None => Ok(()),
    }
}

/// What `--dry-run` prints.
fn plan(class: &Class) -> String {
    let mut lines = Vec::new();
    for Submission { student, programs, notes } in &class.submissions {
        lines.push(student.label.clone());
        lines
            .extend(programs.iter().flatten().map(|program| format!("    runs {}", program.label)));
        lines.extend(programs.as_ref().err().map(|why| format!("    no-program: {why}")));
        lines.extend(notes.iter().map(|note| format!("    note: {note}")));
    }
    lines.extend(class.skipped.iter().map(|(name, why)| format!("Skipped {name}: {why}.")));
    lines.push(format!("{} would be marked.", counted(class.submissions.len(), "student")));
    lines.iter().map(|line| without_controls(line) + "\n").collect()
}

/// Marks on several threads, and records each mark on this one.
fn in_parallel(
    jobs: usize,
    submissions: &[Submission],
    mark: impl Fn(&Submission) -> Mark + Sync,
    mut record: impl FnMut((usize, &Submission), Mark) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let waiting = Mutex::new(submissions.iter().enumerate());
    let next = || locked(&waiting).next();
    let (sender, marked) = mpsc::channel();
    thread::scope(|scope| {
        for sender in vec![sender; jobs] {
            let (next, mark) = (&next, &mark);
            let work =
                move || std::iter::from_fn(next).all(|it| sender.send((it, mark(it.1))).is_ok());
            thread::Builder::new()
                .spawn_scoped(scope, work)
                .map_err(|error| Failure::Input(format!("cannot start a thread: {error}")))?;
        }
        marked.into_iter().try_for_each(|(submission, mark)| record(submission, mark))
    })
}
