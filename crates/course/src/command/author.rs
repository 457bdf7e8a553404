//! `veclife course`: starting an exercise, and checking a course.

use std::path::{Path, PathBuf};

use veclife_common::wording::{counted, quoted};
use veclife_system::failure::{Failure, shown};
use veclife_system::interrupt::temporary_folder;
use veclife_system::output::{colour, create_file, print, write_bytes};

use super::{ToolArgs, hand_out};
use crate::check::folder;
use crate::checker::check;
use crate::course::{CONTENTS, Contents, exercises_in, is_name};
use crate::exercise::manifest::Needs;
use crate::exercise::{Form, InFolder, OneFile};
use crate::protocol::Who;
use crate::runner::Tools;
use crate::source::Source;
use crate::toml_file::TomlFile;
use crate::{Course, Exercise, Language, Verdict};

macro_rules! template {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("../../template/", $name)))),+] };
}
const FOLDER: [(&str, &str); 7] = template!(
    "exercise.toml",
    "loop.py",
    "start.py",
    "solution.py",
    "loop.rs",
    "start.rs",
    "solution.rs"
);
const ONE_FILE: &str = include_str!("../../template/one_file.py");

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Start an exercise from a template, and add it to a course
    New {
        /// The course. It is made if it is not there
        folder: PathBuf,
        /// Of letters, digits and -
        name: String,
        /// Write one Python file, for a numpy exercise with no traps
        #[arg(long)]
        one_file: bool,
    },
    /// See that the solutions pass, and that the loops and the traps fail
    Check {
        /// The course
        folder: PathBuf,
        /// Check only these exercises
        #[arg(value_name = "NAME")]
        names: Vec<String>,
        /// Check only this track
        #[arg(long, value_name = "LANGUAGE")]
        lang: Option<Language>,
        #[command(flatten)]
        tools: ToolArgs,
    },
    /// Copy a course for students, without its solutions and its traps
    HandOut {
        /// The course
        folder: PathBuf,
        /// A new folder for the copy
        #[arg(value_name = "COPY")]
        copy: PathBuf,
        #[command(flatten)]
        tools: ToolArgs,
    },
}

pub fn run(args: &Args) -> Result<(), Failure> {
    match &args.command {
        Command::New { folder, name, one_file } => new(folder, name, *one_file),
        Command::Check { folder, names, lang, tools } => {
            check_course(folder, names, *lang, &tools.tools())
        }
        Command::HandOut { folder, copy, tools } => hand_out::run(folder, copy, &tools.tools()),
    }
}

fn new(folder: &Path, name: &str, one_file: bool) -> Result<(), Failure> {
    if !is_name(name) {
        return Err(Failure::Usage(format!("{}: a name has letters, digits and -", quoted(name))));
    }
    let (own_folder, own_file) = (folder.join(name), folder.join(format!("{name}.py")));
    if let Some(taken) = [&own_folder, &own_file].into_iter().find(|path| path.exists()) {
        return Err(Failure::in_file(taken, "it is there already"));
    }
    let contents = folder.join(CONTENTS);
    let listed = listing(&contents, name)?;
    if one_file {
        create_file(&own_file, ONE_FILE.as_bytes())?;
    } else {
        FOLDER.iter().try_for_each(|(file, text)| {
            create_file(&own_folder.join(file), text.as_bytes()).map(drop)
        })?;
    }
    write_bytes(&contents, listed)?;
    let (made, folder) = (shown(if one_file { &own_file } else { &own_folder }), shown(folder));
    print(&format!(
        "Made {made}, a whole exercise for you to change.\nCheck it with: veclife course check {folder} {name}\n"
    ))
}

/// The text of `course.toml`, with `name` after the last exercise.
fn listing(contents: &Path, name: &str) -> Result<String, String> {
    if !contents.exists() {
        let mut names = exercises_in(contents.parent().unwrap_or(contents), &Tools::default())?;
        names.push(name.into());
        return Ok(format!(
            "[[chapter]]\ntitle = \"Exercises\"\nexercises = {}\n",
            serde_json::json!(names)
        )
        .replace(',', ", "));
    }
    let mut text = Source::read(contents)?.text;
    let chapters =
        TomlFile { path: &contents.to_string_lossy(), text: &text }.read::<Contents>()?.chapter;
    let mut names = chapters.iter().flat_map(|chapter| &chapter.exercises);
    match names.clone().next_back() {
        _ if names.any(|listed| listed.get_ref() == name) => {}
        Some(last) => text.insert_str(last.span().end, &format!(", \"{name}\"")),
        None => {
            text += &format!("\n[[chapter]]\ntitle = \"Exercises\"\nexercises = [\"{name}\"]\n")
        }
    }
    Ok(text)
}

fn check_course(
    folder: &Path,
    names: &[String],
    only: Option<Language>,
    tools: &Tools,
) -> Result<(), Failure> {
    let course = Course::read(folder, tools)?;
    let chosen: Result<Vec<_>, _> = names.iter().map(|name| course.find(name)).collect();
    let (mut chosen, mut problems) = (chosen.map_err(Failure::Usage)?, 0);
    if chosen.is_empty() {
        chosen.extend(course.exercises());
        for name in exercises_in(folder, tools)?.iter().filter(|name| course.find(name).is_err()) {
            problems += 1;
            print(&format!("{} is not listed in {CONTENTS}\n", quoted(name)))?;
        }
    }
    // Each exercise is checked several times, and its own answers need working out only once.
    let (shared_folder, _removal) = temporary_folder()?;
    let tools = &Tools { shared_folder: Some(shared_folder), skips_repairs: true, ..tools.clone() };
    for exercise in chosen {
        let languages = exercise.languages().into_iter();
        for language in languages.filter(|&language| only.is_none_or(|only| only == language)) {
            let found = problems_of(exercise, language, tools)
                .unwrap_or_else(|trouble| vec![trouble + "\n"]);
            let state =
                if found.is_empty() { "ok".into() } else { counted(found.len(), "problem") };
            let details: String = found.iter().map(|problem| format!("\n{problem}\n")).collect();
            let _ =
                print(&format!("{} in {}: {state}\n{details}", exercise.name, language.title()));
            problems += found.len();
        }
    }
    match problems {
        0 => Ok(()),
        _ => Err(format!("the course has {}", counted(problems, "problem")).into()),
    }
}

/// One of an exercise's own files, and what a check must say about it.
struct Expectation<'a> {
    what: String,
    source: Source,
    /// Any of them will do.
    verdicts: &'static [Verdict],
    cause: Option<&'a str>,
}

impl Expectation<'_> {
    fn new(what: &str, source: Source, verdicts: &'static [Verdict]) -> Self {
        Expectation { what: what.into(), source, verdicts, cause: None }
    }
}

fn problems_of(
    exercise: &Exercise,
    language: Language,
    tools: &Tools,
) -> Result<Vec<String>, String> {
    let expectations = match &exercise.form {
        Form::InFolder(exercise) => expectations_in_folder(exercise, language, tools)?,
        Form::OneFile(exercise) => expectations_in_one_file(exercise),
    };
    let mut problems = Vec::new();
    for Expectation { what, source, verdicts, cause } in expectations {
        let report = check(exercise, language, source, tools)?;
        let fault = if !verdicts.contains(&report.verdict()) {
            format!("should get the verdict `{}`", verdicts[0])
        } else if cause.is_some() && report.cause().as_deref() != cause {
            "is not named: another trap behaves in the same way, or one does not compile".into()
        } else {
            continue;
        };
        problems.push(format!("{what} {fault}.\n\n{}", report.text(colour())));
    }
    Ok(problems)
}

/// These are the files as students get them, so a line's number is not that in the teacher's file.
fn expectations_in_one_file(exercise: &OneFile) -> Vec<Expectation<'_>> {
    let source = |stem: &str, text: &str| {
        exercise.source.neighbour(&format!("{stem} of {}", exercise.function), text)
    };
    let mut all = vec![Expectation::new(
        "The loop",
        source("loop", &exercise.plain_loop),
        &[Verdict::NotVectorised],
    )];
    if let Some(solution) = &exercise.solution {
        all.push(Expectation::new("The solution", source("solution", solution), &[Verdict::Ok]));
    }
    all
}

fn expectations_in_folder<'a>(
    exercise: &'a InFolder,
    language: Language,
    tools: &Tools,
) -> Result<Vec<Expectation<'a>>, String> {
    let source = |stem: &str, text: &str| {
        Source::of_text(exercise.folder.join(stem).with_extension(language.extension()), text)
    };
    let (plain_loop, start) = (exercise.plain_loop(language), exercise.start(language));
    let mut all = Vec::new();
    if let Some(solution) = exercise.solution(language) {
        all.push(Expectation::new("The solution", source("solution", solution), &[Verdict::Ok]));
    }
    let as_loop: &[Verdict] = match exercise.manifest.needs {
        Needs::RightAnswers => &[Verdict::Ok],
        _ => &[Verdict::NotVectorised],
    };
    all.push(Expectation::new("The loop", source("loop", plain_loop), as_loop));
    if start != plain_loop {
        let unsolved = &[Verdict::Todo, Verdict::NotVectorised, Verdict::Wasteful];
        all.push(Expectation::new("The starting file", source("start", start), unsolved));
    }
    if let Some(mirror) = exercise.mirror(language) {
        all.push(Expectation::new("The mirror", source("mirror", mirror), &[Verdict::Ok]));
    }
    for (who, code) in folder::traps(exercise, language, tools)? {
        let Who::Trap(position) = who else { continue };
        let trap = Expectation::new(
            &format!("Trap {}", position + 1),
            source("trap", &code),
            &[Verdict::Wrong, Verdict::Error],
        );
        all.push(Expectation { cause: Some(&exercise.manifest.traps[position].says), ..trap });
    }
    Ok(all)
}
