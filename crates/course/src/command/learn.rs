//! `veclife learn`: the course of exercises.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use serde_json::json;
use veclife_common::named::Named;
use veclife_common::page::Page;
use veclife_common::text;
use veclife_system::failure::{Failure, shown};
use veclife_system::output::{colour, create_file, extension, print};

use super::folder::Folder;
use super::{ToolArgs, chosen, terminal};
use crate::checker::hints;
use crate::exercise::Exercise;
use crate::render::report::Report;
use crate::runner::Tools;
use crate::{Course, Language, Verdict, check_file, offered, render};

const AFTER_HELP: &str = "\
With no command, it shows the current exercise and checks it whenever you save its file.
Your code runs with all your rights: this is not a sandbox.";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    /// The track [default: the one that you work in, or else rust]
    #[arg(long, global = true, value_name = "LANGUAGE")]
    lang: Option<Language>,
    /// A teacher's course [default: the one that this folder was made from, or else veclife's]
    #[arg(long, global = true, value_name = "FOLDER")]
    course: Option<PathBuf>,
    #[command(flatten)]
    tools: ToolArgs,
    /// Reply in JSON with text and HTML, and use no folder. Only the Python module uses this
    #[arg(long, global = true, hide = true)]
    for_notebook: bool,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Make a folder to work in
    Init {
        /// It may exist already. No file in it is replaced
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Write the numpy track as one Jupyter notebook for each chapter
        #[arg(long)]
        notebook: bool,
    },
    /// List the exercises, and which of them are done
    List {
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Show an exercise: its job, an example and the plain loop
    Show { name: String },
    /// Check an answer once
    Check {
        name: String,
        /// Check this script or notebook instead of your own file
        #[arg(long, value_name = "PATH")]
        file: Option<PathBuf>,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Show one more hint
    Hint {
        name: String,
        /// Show all the hints
        #[arg(long)]
        all: bool,
        /// Show this many. The Python module counts them itself
        #[arg(long, hide = true)]
        first: Option<usize>,
    },
    /// Show a solution
    Solution { name: String },
    /// Start an exercise again, and keep a copy of your file
    Reset { name: String },
}

pub fn run(args: &Args, ours: &'static Course) -> Result<(), Failure> {
    let folder = match &args.command {
        Some(Command::Init { folder, .. }) => Some(Folder::at(folder)),
        _ if args.for_notebook => None,
        _ => Folder::find(),
    };
    let course = match (&args.course, folder.as_ref().and_then(Folder::course)) {
        (None, Some(moved)) if !moved.exists() => {
            let advice = "this folder's course is not there. Say where it is: veclife learn init . --course FOLDER";
            return Err(Failure::in_file(&moved, advice));
        }
        (given, remembered) => {
            chosen(given.as_deref().or(remembered.as_deref()), ours, &args.tools.tools())?
        }
    };
    let is_a_check = matches!(args.command, Some(Command::Check { .. }));
    if let Some(language) =
        args.lang.filter(|&language| course.track(language).is_empty() && !is_a_check)
    {
        return Err(Failure::Usage(format!("this course has no exercise in {}", language.title())));
    }
    let choose = |name: &str, asked| {
        let exercise = course.find(name).map_err(Failure::Usage)?;
        Ok::<_, Failure>((exercise, language_for(exercise, asked, folder.as_ref())?))
    };
    let needed = || folder.as_ref().ok_or_else(Folder::missing);
    match &args.command {
        None => resume(course, needed()?, args),
        Some(Command::Init { folder, notebook: true }) => init_notebooks(course, folder, args),
        Some(Command::Init { folder, .. }) => init(course, ours, folder, args),
        Some(Command::List { json }) => list(course, folder.as_ref(), args.lang, *json),
        Some(Command::Show { name }) => {
            let (exercise, language) = choose(name, args.lang)?;
            match args.for_notebook {
                true => reply(json!({}), render::statement(exercise, language), None),
                false => show(exercise, language, folder.as_ref()),
            }
        }
        Some(Command::Check { name, file, json }) => {
            let (exercise, language) = choose(name, language_of_file(file.as_deref(), args.lang)?)?;
            let file = match file {
                Some(file) => file.clone(),
                None if exercise.comes_in(language) => needed()?.prepare(exercise, language)?,
                None => {
                    return Err(Failure::Usage(
                        "a Rust answer to this exercise needs --file".into(),
                    ));
                }
            };
            let report = check_file(exercise, language, &file, &args.tools.tools())?;
            match args.for_notebook {
                true => reply(report.json(None), report.page(false), Some(report.verdict())),
                false => conclude(exercise, &report, folder.as_ref(), *json),
            }
        }
        Some(Command::Hint { name, all, first }) => {
            let (exercise, language) = choose(name, args.lang)?;
            let tools = &args.tools.tools();
            match first {
                Some(count) => reply(json!({}), hints(exercise, language, *count, tools)?, None),
                None => hint(exercise, language, folder.as_ref(), *all, tools),
            }
        }
        Some(Command::Solution { name }) => {
            let (exercise, language) = choose(name, args.lang)?;
            let page = render::solution(exercise, language);
            if args.for_notebook { reply(json!({}), page, None) } else { print_page(&page) }
        }
        Some(Command::Reset { name }) => {
            let (exercise, language) = choose(name, args.lang)?;
            reset(needed()?, exercise, language)
        }
    }
}

/// The language that `--lang` and the name of a `--file` agree on.
fn language_of_file(
    file: Option<&Path>,
    asked: Option<Language>,
) -> Result<Option<Language>, Failure> {
    let Some(file) = file else { return Ok(asked) };
    match (asked, Language::of_file(file)) {
        (Some(asked), Some(found)) if asked != found => {
            Err(Failure::Usage(format!("--lang {asked} does not fit a .{} file", extension(file))))
        }
        (None, None) => {
            let advice = "expected a name that ends in .py, .ipynb or .rs, or --lang";
            Err(Failure::Usage(format!("{}: {advice}", shown(file))))
        }
        (asked, found) => Ok(asked.or(found)),
    }
}

/// The language that was asked for, the only one that the student has worked in, or their track.
fn language_for(
    exercise: &Exercise,
    asked: Option<Language>,
    folder: Option<&Folder>,
) -> Result<Language, Failure> {
    let languages = exercise.languages();
    let edited =
        |&&language: &&Language| folder.is_some_and(|folder| folder.is_edited(exercise, language));
    match (asked, &languages[..], &languages.iter().filter(edited).collect::<Vec<_>>()[..]) {
        (Some(asked), ..) => offered(exercise, asked).map(|()| asked),
        (None, &[only], _) | (None, _, &[&only]) => Ok(only),
        _ => Ok(folder.map_or(Language::Rust, Folder::track)),
    }
}

fn print_page(page: &Page) -> Result<(), Failure> {
    print(&text::draw(page, colour()))
}

/// For the Python module.
fn reply(
    mut object: serde_json::Value,
    page: Page,
    verdict: Option<Verdict>,
) -> Result<(), Failure> {
    render::for_notebook::add_views(&mut object, vec![(page, verdict)], "");
    print(&format!("{object}\n"))
}

fn resume(course: &'static Course, folder: &Folder, args: &Args) -> Result<(), Failure> {
    if let Some(language) = args.lang {
        folder.set_track(language)?;
    }
    let language = course.existing_track(folder.track());
    if io::stdout().is_terminal() && io::stdin().is_terminal() {
        return terminal::run(course, folder, language, args.tools.tools());
    }
    show(folder.current(course, language), language, Some(folder))
}

fn init(course: &Course, ours: &'static Course, path: &Path, args: &Args) -> Result<(), Failure> {
    let only = Language::VARIANTS.iter().find(|language| course.track(language.other()).is_empty());
    let (folder, language) = (Folder::at(path), args.lang.or(only.copied()));
    let before = folder.course();
    folder.create(args.course.as_deref())?;
    if folder.course() != before {
        let before = chosen(before.as_deref(), ours, &args.tools.tools()).ok();
        for name in folder.forget_namesakes(course, before)? {
            print(&format!(
                "In this course {name} is another exercise, so it is not done. Your file is from the \
                 old one: `veclife learn reset {name}` keeps a copy, and starts it again.\n"
            ))?;
        }
    }
    for exercise in course.exercises() {
        for wanted in exercise
            .languages()
            .into_iter()
            .filter(|&wanted| language.is_none_or(|only| only == wanted))
        {
            folder.prepare(exercise, wanted)?;
        }
    }
    if language != Some(Language::Numpy) {
        create_file(&path.join("Cargo.toml"), render::manifest(course).as_bytes())?;
    }
    let commands = match language {
        Some(language) => folder.set_track(language).map(|()| "`veclife learn`")?,
        None => "`veclife learn --lang numpy` or `veclife learn --lang rust`",
    };
    print(&format!(
        "The exercises are in {}.\nGo into that folder, and run {commands}.\n",
        shown(path)
    ))
}

fn init_notebooks(course: &Course, folder: &Path, args: &Args) -> Result<(), Failure> {
    if args.lang == Some(Language::Rust) || course.track(Language::Numpy).is_empty() {
        return Err(Failure::Usage("--notebook writes only exercises in numpy".into()));
    }
    let course_path = args.course.clone().or_else(|| Folder::at(folder).course());
    let course_path = course_path.map(std::path::absolute).transpose()?;
    let mut names = String::new();
    for (number, chapter) in (1..).zip(&course.chapters) {
        let exercises = Vec::from_iter(
            chapter.exercises.iter().filter(|exercise| exercise.comes_in(Language::Numpy)),
        );
        if exercises.is_empty() {
            continue;
        }
        let notebook =
            render::chapter::notebook(number, &chapter.title, &exercises, course_path.as_deref());
        let name = render::chapter::file_name(number, &chapter.title);
        let is_new = create_file(&folder.join(&name), notebook.as_bytes())?;
        names += &format!(
            "  {name}{}\n",
            if is_new { "" } else { " (there already, and left as it is)" }
        );
    }
    print(&format!(
        "The notebooks are in {}. Open the first one in Jupyter.\n{names}",
        shown(folder)
    ))
}

fn list(
    course: &Course,
    folder: Option<&Folder>,
    language: Option<Language>,
    json: bool,
) -> Result<(), Failure> {
    let languages = language.as_ref().map_or(Language::VARIANTS, std::slice::from_ref);
    let done = |exercise: &Exercise, language| {
        folder.is_some_and(|folder| folder.is_done(exercise, language))
    };
    if json {
        let names = |languages: &[Language]| {
            languages.iter().map(|language| language.name()).collect::<Vec<_>>()
        };
        let mut exercises = Vec::new();
        for (number, chapter) in (1..).zip(&course.chapters) {
            for exercise in chapter
                .exercises
                .iter()
                .filter(|exercise| language.is_none_or(|only| exercise.comes_in(only)))
            {
                let mut done_in = exercise.languages();
                done_in.retain(|&language| done(exercise, language));
                exercises.push(json!({
                    "name": exercise.name,
                    "chapter": number,
                    "short_path": exercise.is_on_short_path,
                    "languages": names(&exercise.languages()),
                    "done": languages.iter().any(|language| done_in.contains(language)),
                    "done_in": names(&done_in),
                }));
            }
        }
        return print(&format!("{}\n", json!({ "exercises": exercises })));
    }
    let mut lines: Vec<String> =
        render::list(course, languages, &done).into_iter().map(|(line, _)| line).collect();
    lines.push(String::new());
    for &language in languages.iter().filter(|&&language| !course.track(language).is_empty()) {
        let track = course.track(language);
        let count = track.iter().filter(|exercise| done(exercise, language)).count();
        lines.push(format!("{}: {count} of {} done", language.title(), track.len()));
    }
    print(&(lines.join("\n") + "\n"))
}

fn show(exercise: &Exercise, language: Language, folder: Option<&Folder>) -> Result<(), Failure> {
    let file = folder.map(|folder| folder.prepare(exercise, language)).transpose()?;
    print_page(&render::statement(exercise, language))?;
    file.map_or(Ok(()), |file| print(&format!("\nYour file is {}\n", shown(&file))))
}

/// Notes the verdict in the student's progress, and prints the report.
fn conclude(
    exercise: &Exercise,
    report: &Report,
    folder: Option<&Folder>,
    json: bool,
) -> Result<(), Failure> {
    let (language, file) = (report.language, &report.source.path);
    let passed = report.verdict() == Verdict::Ok;
    if let Some(folder) = folder.filter(|folder| folder.owns(exercise, language, file)) {
        folder.set_done(exercise, language, passed)?;
    }
    let printing = if json {
        let mut object = report.json(Some(exercise));
        object["file"] = file.to_string_lossy().into();
        print(&format!("{object}\n"))
    } else {
        print(&report.with_next_step(exercise, colour()))
    };
    // A closed pipe must not turn a failed check into exit 0.
    if passed { printing } else { Err(Failure::Reported) }
}

fn hint(
    exercise: &Exercise,
    language: Language,
    folder: Option<&Folder>,
    all: bool,
    tools: &Tools,
) -> Result<(), Failure> {
    let total = exercise.hints(language).len();
    let (count, more) = match folder {
        _ if all => (total, ""),
        Some(folder) => {
            (folder.take_hint(exercise, language)?, "Run this again for the next hint.")
        }
        None => (1, "Add --all to see the other hints."),
    };
    print_page(&hints(exercise, language, count, tools)?)?;
    if count < total { print(&format!("\n{more}\n")) } else { Ok(()) }
}

fn reset(folder: &Folder, exercise: &Exercise, language: Language) -> Result<(), Failure> {
    let copy = folder.reset(exercise, language)?;
    let kept =
        copy.map(|copy| format!(" Your work is kept in {}", shown(&copy))).unwrap_or_default();
    print(&format!("{} is back at its start.{kept}\n", shown(&folder.file(exercise, language))))
}
