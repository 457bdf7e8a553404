//! The course as text: an exercise, its hints and solution, and the list of all of them.

mod arrays;
mod help;
pub mod own;
pub mod plot;
pub mod report;
pub mod screen;
mod sentences;

use veclife_common::page::{Block, Page, heading, prose};
use veclife_common::text;

use crate::exercise::{Exercise, Needs};
use crate::{Course, Language, source};

fn code(text: &str) -> Block {
    Block::Code(text.lines().map(String::from).collect())
}

fn page(title: String, blocks: Vec<Block>) -> Page {
    Page { title, columns: vec![blocks] }
}

/// The job: in words, as a drawn example, and as a plain loop.
pub fn statement(exercise: &Exercise, language: Language) -> Page {
    let (inputs, answer) = exercise.example();
    let mut panels = arrays::inputs(exercise, &inputs, &[]);
    let drawn = |(label, value): &(String, _)| {
        arrays::panel(&arrays::answer_name("answer", label), value, &[], None)
    };
    panels.extend(answer.iter().map(drawn));
    let mut blocks = Vec::new();
    if let Some(lesson) = &exercise.lesson {
        blocks.extend([heading("The idea of this chapter"), prose(&lesson.says)]);
        blocks.extend(lesson.code(language).map(code).into_iter().chain([heading("Your job")]));
    }
    blocks.push(prose(&exercise.task));
    if exercise.program.is_none() {
        blocks.extend([heading("Example"), arrays::beside(&panels)]);
    }
    // Otherwise the loop is the answer.
    if exercise.needs != Needs::RightAnswers {
        let plain_loop = exercise.plain_loop(language);
        let lines = match exercise.program {
            Some(_) => code(plain_loop),
            None => Block::Code(source::function(plain_loop, language)),
        };
        blocks.extend([heading("The same job as a plain loop"), lines]);
    }
    page(format!("{}, from {}", exercise.name, exercise.chapter), blocks)
}

/// The file in which a student starts: the statement as a comment, and the function to fill in.
pub fn starting_file(exercise: &Exercise, language: Language) -> String {
    let mark = if language == Language::Numpy { "#" } else { "//" };
    let command = format!("Check it with: veclife learn check {} --lang {language}", exercise.name);
    let mut page = statement(exercise, language);
    if exercise.needs == Needs::PackedInstructions {
        // The file's own code is the loop, so the comment leaves it out, with its heading.
        let blocks = &mut page.columns[0];
        blocks.truncate(blocks.len() - 2);
    }
    let comment = text::draw(&page, false) + "\n" + &command;
    let line = |line: &str| format!("{mark} {line}").trim_end().to_owned() + "\n";
    comment.lines().map(line).collect::<String>()
        + "\n"
        + &source::essence(exercise.start(language))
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
        "" => vec![prose("This exercise comes with no solution.")],
        solution => vec![code(&source::essence(solution))],
    };
    if let Some(mirror) = exercise.mirror(language) {
        blocks.extend([
            heading("The same as in numpy, line for line"),
            code(&source::essence(mirror)),
        ]);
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
        let wanted = |it: &&Exercise| languages.iter().any(|&language| it.comes_in(language));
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
            lines.push((format!("   {:18} {}", exercise.name, ticks.trim_end()), Some(exercise)));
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
