//! `veclife grade`: marks the submissions of a class, each in a worker process of its own.
//!
//! `submission` finds the students, and `choice` their programs. `marking` sends those to a `worker`,
//! which runs them in a `private_copy`. The results go to the `sheet` and the `feedback`.

mod archive;
mod canvas;
mod choice;
mod crowd;
mod feedback;
mod gather;
mod inventory;
mod job;
mod layout;
mod litter;
mod marking;
mod moodle;
mod names;
mod private_copy;
mod sheet;
mod skip;
mod source;
mod submission;
mod suspicion;
mod task;
mod template;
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
use veclife_course::Course;
use veclife_course::runner::Tools;
use veclife_system::arguments::from_one_to;
use veclife_system::failure::{Failure, shown, tell};
use veclife_system::interrupt::{locked, temporary_folder};
use veclife_system::output::{extension, print};

use crate::Life;
use crate::check::ExamArgs;
use crate::report::class::{self, Marks, NOT_MARKED, without_controls};
use choice::Choice;
use feedback::{Feedback, Report};
use layout::Layout;
use marking::Marker;
use sheet::{Sheet, is_sheet};
use submission::{Class, Submission};
use task::Task;
use template::Template;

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
    /// Mark these exercises instead of Life, as in a,b,c. Each may be a Python file, as `compare` takes it
    #[arg(long, value_name = "NAMES")]
    exercise: Vec<String>,
    /// The teacher's course. Without --exercise, all of it is marked [default: veclife's]
    #[arg(long, value_name = "FOLDER", conflicts_with = "run")]
    course: Option<PathBuf>,
    /// Who is a student. After `sections,` may come the layout of each section [default: decided from the class]
    #[arg(long, value_name = "LAYOUT", value_delimiter = ',')]
    layout: Vec<Layout>,
    /// Submissions to mark at once [default and most: one per core]
    #[arg(short, long, value_name = "N", value_parser = from_one_to(u32::MAX))]
    jobs: Option<usize>,
    /// List who would be marked, from which file, and what is skipped. Nothing is run
    #[arg(long)]
    dry_run: bool,
    /// What one student's folder or zips may hold; the zip of a class may hold 20 times as much
    #[arg(long, value_name = "MB", default_value_t = 100, value_parser = from_one_to(u32::MAX))]
    zip_limit: usize,
    #[command(flatten)]
    exam: ExamArgs,
    /// Mark the programs that stdin names, with this shared folder. Only `grade` itself uses this
    #[arg(long, hide = true)]
    worker: Option<PathBuf>,
}

impl Args {
    fn jobs(&self) -> usize {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        self.jobs.map_or(cores, |jobs| jobs.min(cores))
    }

    /// What the course's own code gives is kept in `scratch`, for the whole class.
    fn tools(&self, python: Option<&Path>, scratch: &Path) -> Tools {
        Tools {
            python: python.map(PathBuf::from),
            shared_folder: Some(scratch.into()),
            skips_repairs: true,
            ..self.exam.tools()
        }
    }

    fn zip_bytes(&self) -> u64 {
        (self.zip_limit as u64) << 20
    }
}

pub fn run(args: &Args, life: Life, course: &'static Course) -> Result<(), Failure> {
    if let Some(scratch) = &args.worker {
        let tasks = Task::all(args, course, &args.tools(args.python.as_deref(), scratch))?;
        return worker::serve(args, life, &tasks);
    }
    if args.layout.iter().rev().skip(1).any(|outer| *outer != Layout::Sections) {
        return Err(Failure::Usage("in --layout, only `sections` can come before a comma".into()));
    }
    let (scratch, _removal) = temporary_folder()?;
    let tasks = &Task::all(args, course, &args.tools(args.python.as_deref(), &scratch))?;
    let class = submission::find(args, tasks, &scratch)?;
    protect_the_work(args, &class)?;
    if args.dry_run {
        return print(&plan(&class, tasks));
    }
    let submissions = &class.submissions;
    let python = tools::prepare(args, tasks, submissions, &scratch)?;
    let exercises =
        Vec::from_iter(tasks.iter().filter_map(|task| task.exercise().map(|_| task.name())));
    let students = submissions.iter().map(|submission| submission.student.label.as_str());
    let feedback = args.feedback.as_ref().map(|folder| Feedback::open(folder, students));
    let mut feedback = feedback.transpose()?;
    let sheet =
        Sheet::open(args.output.as_deref(), &class::columns(&exercises), submissions.len())?;

    class.remarks.iter().for_each(|remark| tell(without_controls(remark)));
    let shows_progress = io::stderr().is_terminal();
    if shows_progress {
        let how_many = counted(submissions.len(), "submission");
        tell(format_args!("Marking {how_many}, {} at a time.", args.jobs()));
    }
    let marker = Marker { tasks, python: &python, scratch: &scratch };
    let mut marked = Vec::new();
    in_parallel(
        args.jobs(),
        submissions,
        &marker,
        |(place, Submission { student, .. }), marks| {
            if let Some(feedback) = &mut feedback {
                feedback.add(&student.label, reports(tasks, &marks));
            }
            if shows_progress {
                tell(class::progress(marked.len() + 1, submissions.len(), &student.label, &marks));
            }
            sheet.add(place, student, &marks)?;
            marked.push(marks);
            Ok(())
        },
    )?;
    sheet.close()?;
    tell(class::summary(&marked));
    feedback.map_or(Ok(()), Feedback::close)
}

fn reports(tasks: &[Task], marks: &Marks) -> Vec<Report> {
    let reports = tasks.iter().zip(&marks.each).map(|(task, mark)| Report {
        subject: task.name().into(),
        text: mark.report.clone(),
        is_marked: mark.diagnosis != NOT_MARKED,
    });
    reports.collect()
}

/// Refuses to write marks or reports over anything that was handed in.
fn protect_the_work(args: &Args, class: &Class) -> Result<(), Failure> {
    let Ok(top) = args.folder.canonicalize() else { return Ok(()) };
    let inside = |path: &Option<PathBuf>| {
        path.as_ref()?.canonicalize().ok().filter(|path| path.starts_with(&top))
    };
    let is_about_a_student = |file: &PathBuf| {
        let mut labels = class.submissions.iter().map(|submission| &submission.student.label);
        labels.any(|label| names::name(file) == format!("{label}.txt"))
    };
    let is_for_reports = |folder: &PathBuf| {
        let Ok(mut paths) = inventory::entries(folder) else { return false };
        paths.retain(|path| !litter::is_litter(path));
        let is_text = paths.iter().all(|path| extension(path) == "txt");
        let holds_notes = is_text && paths.iter().any(is_about_a_student);
        folder.parent() == Some(&top)
            && (paths.is_empty() || holds_notes || skip::holds_only_reports(folder))
    };
    let output = inside(&args.output).filter(|file| !is_sheet(file));
    let feedback = inside(&args.feedback).filter(|folder| !is_for_reports(folder));
    let (flag, path) = match (output, feedback) {
        (Some(file), _) => ("-o", file),
        (_, Some(folder)) => ("--feedback", folder),
        (None, None) => return Ok(()),
    };
    Err(Failure::Usage(format!("{} was handed in, so {flag} needs another name", shown(&path))))
}

/// What `--dry-run` prints.
fn plan(class: &Class, tasks: &[Task]) -> String {
    let mut lines = Vec::new();
    for Submission { student, section, choices, notes, .. } in &class.submissions {
        lines.push(student.label.clone());
        for (task, choice) in tasks.iter().zip(choices) {
            let indent =
                if tasks.len() > 1 { format!("    {}: ", task.name()) } else { "    ".into() };
            match choice {
                Choice::Try(tries) => {
                    let labels = tries.programs.iter().map(|program| &program.label);
                    lines.extend(labels.map(|label| format!("{indent}runs {section}{label}")));
                    lines.extend(tries.notes.iter().map(|note| format!("{indent}note: {note}")));
                }
                Choice::Missing(_) => lines.push(format!("{indent}missing")),
                Choice::NoProgram(why) => lines.push(format!("{indent}no-program: {why}")),
            }
        }
        lines.extend(notes.iter().map(|note| format!("    note: {note}")));
    }
    lines.extend(class.remarks.iter().cloned());
    lines.push(format!("{} would be marked.", counted(class.submissions.len(), "student")));
    lines.iter().map(|line| without_controls(line) + "\n").collect()
}

/// Marks on several threads, and records each mark on this one.
fn in_parallel(
    jobs: usize,
    submissions: &[Submission],
    marker: &Marker,
    mut record: impl FnMut((usize, &Submission), Marks) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let waiting = Mutex::new(submissions.iter().enumerate());
    let next = || locked(&waiting).next();
    let (sender, marked) = mpsc::channel();
    thread::scope(|scope| {
        for sender in vec![sender; jobs] {
            let next = &next;
            let work = move || {
                std::iter::from_fn(next).all(|(place, submission)| {
                    sender.send(((place, submission), marker.mark(place, submission))).is_ok()
                })
            };
            thread::Builder::new()
                .spawn_scoped(scope, work)
                .map_err(|error| Failure::Input(format!("cannot start a thread: {error}")))?;
        }
        marked.into_iter().try_for_each(|(submission, marks)| record(submission, marks))
    })
}
