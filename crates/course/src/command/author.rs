//! `veclife course`: starting an exercise, and checking a course.

use std::path::{Path, PathBuf};

use veclife_common::text::draw;
use veclife_common::wording::{counted, quoted};
use veclife_system::failure::{Failure, shown};
use veclife_system::output::{colour, create_file, print, write_bytes};

use super::ToolArgs;
use crate::check::protocol::Who;
use crate::check::samples::Leeway;
use crate::course::{CONTENTS, Contents, exercises_in, is_name};
use crate::exercise::Needs;
use crate::manifest::Manifest;
use crate::runner::{self, Answer, Tools};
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
        /// Write one Python file, for a numpy exercise with no hints or traps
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
}

pub fn run(args: &Args) -> Result<(), Failure> {
    match &args.command {
        Command::New { folder, name, one_file } => new(folder, name, *one_file),
        Command::Check { folder, names, lang, tools } => {
            check(folder, names, *lang, &tools.tools())
        }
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
        let mut names = exercises_in(contents.parent().unwrap_or(contents));
        names.push(name.into());
        return Ok(format!(
            "[[chapter]]\ntitle = \"Exercises\"\nexercises = {}\n",
            serde_json::json!(names)
        )
        .replace(',', ", "));
    }
    let (_, mut text) = runner::read_source(contents)?;
    let chapters =
        Manifest { path: &contents.to_string_lossy(), text: &text }.read::<Contents>()?.chapter;
    let mut names = chapters.iter().flat_map(|chapter| &chapter.exercises);
    match names.clone().next_back() {
        _ if names.any(|it| it.get_ref() == name) => {}
        Some(last) => text.insert_str(last.span().end, &format!(", \"{name}\"")),
        None => {
            text += &format!("\n[[chapter]]\ntitle = \"Exercises\"\nexercises = [\"{name}\"]\n")
        }
    }
    Ok(text)
}

fn check(
    folder: &Path,
    names: &[String],
    language: Option<Language>,
    tools: &Tools,
) -> Result<(), Failure> {
    let course = Course::read(folder)?;
    let mut chosen = names
        .iter()
        .map(|it| course.find(it))
        .collect::<Result<Vec<_>, _>>()
        .map_err(Failure::Usage)?;
    let mut problems = 0;
    if chosen.is_empty() {
        chosen.extend(course.exercises());
        for name in exercises_in(folder).iter().filter(|name| course.find(name).is_err()) {
            problems += 1;
            print(&format!("{} is not listed in {CONTENTS}\n", quoted(name)))?;
        }
    }
    for exercise in chosen {
        for language in exercise.languages().into_iter().filter(|&it| language.unwrap_or(it) == it)
        {
            let found =
                problems_of(exercise, language, folder, tools).unwrap_or_else(|it| vec![it + "\n"]);
            let state =
                if found.is_empty() { "ok".into() } else { counted(found.len(), "problem") };
            let details: String = found.iter().map(|problem| format!("\n{problem}\n")).collect();
            let _ =
                print(&format!("{} in {}: {state}\n{details}", exercise.name, language.title()));
            problems += found.len();
        }
    }
    if problems == 0 {
        Ok(())
    } else {
        Err(format!("the course has {}", counted(problems, "problem")).into())
    }
}

fn problems_of(
    exercise: &Exercise,
    language: Language,
    folder: &Path,
    tools: &Tools,
) -> Result<Vec<String>, String> {
    let exercise = &runner::with_inputs(exercise, tools, Leeway::default())?;
    let as_loop =
        if exercise.needs == Needs::RightAnswers { Verdict::Ok } else { Verdict::NotVectorised };
    let mut problems = Vec::new();
    let mut expect = |what: &str, mut answer: Answer, wanted: &[Verdict], cause: Option<&str>| {
        let report = answer.judge()?;
        let fault = match wanted.contains(&report.finding.verdict()) {
            false => format!("should get the verdict `{}`", wanted[0]),
            true if report.finding.cause() != cause => {
                "is not named: another trap behaves in the same way, or one does not compile".into()
            }
            true => return Ok::<_, String>(()),
        };
        problems.push(format!("{what} {fault}.\n\n{}", draw(&report.page(colour()), colour())));
        Ok(())
    };
    if let Some(file) = &exercise.program {
        expect("The loop", Answer::of_file(exercise, language, file, tools)?, &[as_loop], None)?;
        if !exercise.solution(language).is_empty() {
            let solution = exercise.calling("solution");
            expect(
                "The solution",
                Answer::of_file(&solution, language, file, tools)?,
                &[Verdict::Ok],
                None,
            )?;
        }
        return Ok(problems);
    }
    let answer = |stem: &str, text: &str| {
        let file = folder.join(&exercise.name).join(stem).with_extension(language.extension());
        Answer::new(exercise, language, (&file, (text.into(), text.into())), None, tools)
    };
    expect("The solution", answer("solution", exercise.solution(language))?, &[Verdict::Ok], None)?;
    expect("The loop", answer("loop", exercise.plain_loop(language))?, &[as_loop], None)?;
    if exercise.start(language) != exercise.plain_loop(language) {
        let unsolved = [Verdict::Todo, Verdict::NotVectorised, Verdict::Wasteful];
        expect("The starting file", answer("start", exercise.start(language))?, &unsolved, None)?;
    }
    if let Some(mirror) = exercise.mirror(language) {
        expect("The mirror", answer("mirror", mirror)?, &[Verdict::Ok], None)?;
    }
    for (position, trap) in exercise.traps.iter().enumerate() {
        if let Some(code) = Who::Trap(position).source(exercise, language) {
            let (what, fails) =
                (format!("Trap {}", position + 1), [Verdict::Wrong, Verdict::Error]);
            expect(&what, answer("trap", &code)?, &fails, Some(&trap.says))?;
        }
    }
    Ok(problems)
}
