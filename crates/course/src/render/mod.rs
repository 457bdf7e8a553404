//! The course as text: an exercise, its hints and solution, and the list of all of them.

mod arrays;
mod cause;
pub mod chapter;
pub mod for_notebook;
pub(crate) mod help;
mod numbers;
pub mod own;
pub mod plan;
pub mod plot;
pub mod report;
pub mod screen;
mod sentences;
mod slow_port;
pub mod timings;
mod wrong;

use veclife_common::page::{Block, Page, heading, prose};
use veclife_common::text;

use crate::check::folder::example;
use crate::check::pairs::{Part, Place};
use crate::data::Data;
use crate::exercise::manifest::{Manifest, Needs};
use crate::exercise::{Exercise, Form};
use crate::source::rust;
use crate::{Course, Language};

const CHAPTER_LESSON: &str = "The idea of this chapter";
const OWN_LESSON: &str = "A tool for this exercise";

fn code(text: &str) -> Block {
    Block::Code(text.lines().map(String::from).collect())
}

/// At most `most` letters of `text`, and dots if it has more.
fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}

fn page(title: String, blocks: Vec<Block>) -> Page {
    Page { title, columns: vec![blocks] }
}

/// The lessons, and then the job.
pub fn statement(exercise: &Exercise, language: Language) -> Page {
    page(
        title(exercise),
        lessons(exercise, language).into_iter().chain(job(exercise, language)).collect(),
    )
}

fn title(exercise: &Exercise) -> String {
    format!("{}, from {}", exercise.name, exercise.chapter)
}

fn lessons(exercise: &Exercise, language: Language) -> Vec<Block> {
    let lessons = [
        (CHAPTER_LESSON, exercise.chapter_lesson.as_ref()),
        (OWN_LESSON, exercise.lesson(language)),
    ];
    let mut blocks = Vec::new();
    for (title, lesson) in lessons {
        let Some(lesson) = lesson else { continue };
        blocks.extend([heading(title), prose(&lesson.says)]);
        blocks.extend(lesson.code(language).map(code));
    }
    if !blocks.is_empty() {
        blocks.push(heading("Your job"));
    }
    blocks
}

/// In words, as a drawn example, and as a plain loop.
fn job(exercise: &Exercise, language: Language) -> Vec<Block> {
    let plain_loop = match (&exercise.form, language) {
        // The loop is the answer.
        _ if exercise.needs() == Needs::RightAnswers => {
            let name = prose(format!("Call your function `{}`.", exercise.function()));
            return task(exercise).into_iter().chain([name]).collect();
        }
        (Form::InFolder(exercise), Language::Rust) => {
            &rust::function(exercise.plain_loop(language))
        }
        (Form::InFolder(exercise), Language::Numpy) => exercise.plain_loop(language),
        (Form::OneFile(exercise), _) => &exercise.plain_loop,
    };
    task(exercise)
        .into_iter()
        .chain([heading("The same job as a plain loop"), code(plain_loop)])
        .collect()
}

fn task(exercise: &Exercise) -> Vec<Block> {
    match &exercise.form {
        Form::InFolder(exercise) => vec![
            prose(&exercise.manifest.task),
            heading("Example"),
            drawn_example(&exercise.manifest),
        ],
        Form::OneFile(exercise) => vec![prose(&exercise.task)],
    }
}

fn drawn_example(manifest: &Manifest) -> Block {
    let (inputs, answer) = example(manifest);
    let mut panels = arrays::inputs(&manifest.named(&inputs), &[]);
    for Part { place, data } in &answer {
        // Each array of a tuple gets a panel.
        data.walk("", &mut |path, data| {
            if let Data::Array(_) = data {
                let place = Place { path: path.into(), ..place.clone() };
                panels.push(arrays::panel(&arrays::answer_name("answer", &place), data, &[]));
            }
        });
    }
    Block::Tables(panels)
}

/// The file in which a student starts: the statement as a comment, and the function to fill in.
pub fn starting_file(exercise: &Exercise, language: Language) -> String {
    let mark = if language == Language::Numpy { "#" } else { "//" };
    let command = format!("Check it with: veclife learn check {} --lang {language}", exercise.name);
    let page = match exercise.needs() {
        // The file's own code is the loop, so the comment leaves it out.
        Needs::PackedInstructions => page(
            title(exercise),
            lessons(exercise, language).into_iter().chain(task(exercise)).collect(),
        ),
        _ => statement(exercise, language),
    };
    let comment = text::draw(&page, false) + "\n" + &command;
    let line = |line: &str| format!("{mark} {line}").trim_end().to_owned() + "\n";
    comment.lines().map(line).collect::<String>() + "\n" + &rust::essence(exercise.start(language))
}

/// The first `count` hints.
pub fn hints(exercise: &Exercise, language: Language, count: usize) -> Page {
    let hints = exercise.hints(language);
    let hint = |(number, hint)| prose(format!("Hint {number} of {}: {hint}", hints.len()));
    let none = hints.is_empty().then(|| prose("This exercise has no hints."));
    let blocks = (1..).zip(hints).take(count).map(hint).chain(none).collect();
    page(format!("Hints for {} in {}", exercise.name, language.title()), blocks)
}

pub fn solution(exercise: &Exercise, language: Language) -> Page {
    let title = format!("A solution of {} in {}", exercise.name, language.title());
    let mut blocks = match exercise.solution(language) {
        None => vec![prose("This exercise comes with no solution.")],
        Some(solution) => vec![code(&rust::essence(solution))],
    };
    if let Some(mirror) = exercise.in_folder().and_then(|exercise| exercise.mirror(language)) {
        blocks
            .extend([heading("The same as in numpy, line for line"), code(&rust::essence(mirror))]);
    }
    page(title, blocks)
}

/// A line of the list of exercises. A chapter's title has no exercise.
pub type ListLine<'a> = (String, Option<&'a Exercise>);

/// Every exercise that comes in one of the `languages`, with a box to tick for each of them.
pub fn list<'a>(
    course: &'a Course,
    languages: &[Language],
    done: &dyn Fn(&Exercise, Language) -> bool,
) -> Vec<ListLine<'a>> {
    let mut lines = Vec::new();
    for (number, chapter) in (1..).zip(&course.chapters) {
        let wanted =
            |exercise: &&Exercise| languages.iter().any(|&language| exercise.comes_in(language));
        for (position, exercise) in chapter.exercises.iter().filter(wanted).enumerate() {
            if position == 0 {
                lines.push((format!("{number}. {}", chapter.title), None));
            }
            let tick = |&language: &Language| match exercise.comes_in(language) {
                true => {
                    format!("[{}] {language:7}", if done(exercise, language) { 'x' } else { ' ' })
                }
                false => " ".repeat(11),
            };
            let ticks: String = languages.iter().map(tick).collect();
            let mark = if exercise.is_on_short_path { "short path" } else { "" };
            let line = format!("   {:18} {ticks}{mark}", exercise.name);
            lines.push((line.trim_end().into(), Some(exercise)));
        }
    }
    lines
}

/// A manifest for a folder from `learn init`. With it, an editor knows ndarray in every file.
pub fn manifest(course: &Course) -> String {
    let target = |exercise: &&Exercise| {
        let (name, path) = (&exercise.name, exercise.file_name(Language::Rust));
        format!("    {{ name = \"{name}\", path = \"{path}\", crate-type = [\"lib\"] }},\n")
    };
    format!(
        "# This file is for your editor. `veclife learn` does not read it.\nexample = [\n{}]\n\n\
         [package]\nname = \"my-course\"\nedition = \"2024\"\n\n[dependencies]\nndarray = \"0.17\"\n\n\
         [lints.rust]\nunused = \"allow\"\n\n[workspace]\n",
        course.track(Language::Rust).iter().map(target).collect::<String>()
    )
}
