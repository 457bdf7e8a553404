//! Checks one file as the answer to one exercise. It needs no course folder.

use std::path::Path;

use veclife_common::page::Page;
use veclife_system::failure::Failure;

use crate::check::finding::Finding;
use crate::check::folder;
use crate::check::own::{Purpose, Reference, port};
use crate::exercise::{Form, OneFile};
use crate::protocol::Problem;
use crate::render::own::unusable;
use crate::render::plan::Reader;
use crate::render::report::{Opening, Report};
use crate::runner::Tools;
use crate::runner::python::outline::changes_in_later_cells;
use crate::source::{Source, Unreadable, rust};
use crate::{Exercise, Language, Verdict, render};

pub fn offered(exercise: &Exercise, language: Language) -> Result<(), Failure> {
    let only = || format!("{} comes only in {}", exercise.name, language.other().title());
    exercise.accepts(language).then_some(()).ok_or_else(|| Failure::Usage(only()))
}

/// The code runs in its file's folder, and may use the files there.
/// An error is never about the code in the file.
pub fn check_file(
    exercise: &Exercise,
    language: Language,
    file: &Path,
    tools: &Tools,
) -> Result<Report, String> {
    match Source::try_read(file) {
        Ok(source) => {
            let first = check(exercise, language, source, tools)?;
            let Some(source) = first.source.run_to_the_end() else { return Ok(first) };
            let may_be_corrected = match first.verdict() {
                Verdict::Ok | Verdict::Todo => false,
                // The two readings also differ in what a statement that fails leaves behind.
                Verdict::Error => true,
                _ => changes_in_later_cells(&source, exercise.function(), tools)?,
            };
            let second = may_be_corrected.then(|| check(exercise, language, source, tools));
            Ok(second
                .transpose()?
                .filter(|second| second.verdict() == Verdict::Ok)
                .unwrap_or(first))
        }
        Err(Unreadable::Unopened(message)) => Err(message),
        Err(Unreadable::Unfit(cause)) => {
            let mut letters = cause.chars();
            let sentence = String::from_iter(
                letters.next().into_iter().flat_map(char::to_uppercase).chain(letters),
            );
            let finding = Finding::Broken(vec![Problem::new(sentence + ".")]);
            Ok(report(exercise, language, Source::of_text(file, ""), finding, None))
        }
    }
}

pub(crate) fn check(
    exercise: &Exercise,
    language: Language,
    source: Source,
    tools: &Tools,
) -> Result<Report, String> {
    let function = exercise.function();
    let (finding, opening) = match &exercise.form {
        Form::InFolder(in_folder) => {
            let required = rust::signature(in_folder.start(Language::Rust), function);
            (folder::check(in_folder, language, &source, tools)?, Opening::Required(required))
        }
        Form::OneFile(one_file) => {
            let mut reference = reference(one_file, tools)?;
            let (finding, _) = reference.judge(&source, function, language)?;
            (finding, Opening::Suggested(port::opening(function, &reference)))
        }
    };
    Ok(report(exercise, language, source, finding, Some(opening)))
}

/// Makes sure that an exercise's own loop can be used, before anyone is marked against it.
pub fn try_out(exercise: &Exercise, tools: &Tools) -> Result<(), String> {
    match &exercise.form {
        Form::OneFile(one_file) => reference(one_file, tools).map(drop),
        Form::InFolder(_) => Ok(()),
    }
}

pub(crate) fn reference(exercise: &OneFile, tools: &Tools) -> Result<Reference, String> {
    run_loop(&exercise.source, &exercise.function, tools)
}

fn run_loop(source: &Source, function: &str, tools: &Tools) -> Result<Reference, String> {
    let purpose = Purpose { is_exercise: true, ..Purpose::default() };
    Reference::run(source.clone(), function, purpose, tools).map_err(|why| unusable(source, why))
}

/// The first `count` hints. The one hint of an exercise in one file is the plan for its loop.
pub(crate) fn hints(
    exercise: &Exercise,
    language: Language,
    count: usize,
    tools: &Tools,
) -> Result<Page, String> {
    let Form::OneFile(one_file) = &exercise.form else {
        return Ok(render::hints(exercise, language, count));
    };
    let source = one_file.source.neighbour("the_loop.py", &one_file.loop_and_inputs);
    let plan = run_loop(&source, &one_file.function, tools)?.plan()?;
    let mut page = render::plan::plan(&one_file.function, &source, &plan, Reader::Student);
    page.columns.insert(0, vec![render::plan::numbered(&one_file.plain_loop)]);
    Ok(page)
}

fn report(
    exercise: &Exercise,
    language: Language,
    source: Source,
    finding: Finding,
    opening: Option<Opening>,
) -> Report {
    let (title, function) = (exercise.name.clone(), exercise.function().into());
    Report { title, function, language, source, opening, is_from_compare: false, finding }
}
