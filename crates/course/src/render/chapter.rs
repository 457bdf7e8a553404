//! One chapter of the numpy track as a Jupyter notebook.

use std::path::Path;

use serde_json::{Value as Json, json};
use veclife_common::page::{Block, Page};
use veclife_common::text::draw;

use super::{CHAPTER_LESSON, OWN_LESSON};
use crate::{Exercise, Language};

const HOW_TO_WORK: &str = "Run the cells from the top. For each exercise, write the function in its \
                           cell, run that cell, and then run the check below it.";

/// `course` is where a teacher's course lies.
pub fn notebook(
    number: usize,
    title: &str,
    exercises: &[&Exercise],
    course: Option<&Path>,
) -> String {
    let mut opening = String::from("import numpy as np\n\nfrom veclife import learn");
    if let Some(course) = course {
        // A string in JSON is a string in Python too.
        opening += &format!("\n\nCOURSE = {}", json!(course.to_string_lossy()));
    }
    let course = if course.is_some() { ", course=COURSE" } else { "" };
    let mut cells =
        vec![markdown(&format!("# {number}. {}\n\n{HOW_TO_WORK}", as_text(title))), code(&opening)];
    if let Some(lesson) = exercises.iter().find_map(|exercise| exercise.chapter_lesson.as_ref()) {
        cells.push(markdown(&format!("## {CHAPTER_LESSON}\n\n{}", as_text(&lesson.says))));
        cells.extend(lesson.code(Language::Numpy).map(code));
    }
    for exercise in exercises {
        let mark = if exercise.is_on_short_path { " (on the short path)" } else { "" };
        let mut heading = format!("## {}{mark}", as_text(&exercise.name));
        if let Some(lesson) = exercise.lesson(Language::Numpy) {
            cells.push(markdown(&format!(
                "{heading}\n\n**{OWN_LESSON}**\n\n{}",
                as_text(&lesson.says)
            )));
            cells.extend(lesson.code(Language::Numpy).map(code));
            heading = "**Your job**".into();
        }
        let (name, function) = (json!(exercise.name), exercise.function());
        let job: Vec<String> =
            super::job(exercise, Language::Numpy).into_iter().map(block).collect();
        let help = format!("For help, run `learn.hint({name}{course})` in a new cell.");
        cells.push(markdown(&format!("{heading}\n\n{}\n\n{help}", job.join("\n\n"))));
        cells.push(code(exercise.start(Language::Numpy)));
        cells.push(code(&format!("learn.check({name}, {function}{course})")));
    }
    for (number, cell) in cells.iter_mut().enumerate() {
        cell["id"] = format!("cell-{number}").into();
    }
    let kernel = json!({ "display_name": "Python 3", "language": "python", "name": "python3" });
    let metadata = json!({ "kernelspec": kernel, "language_info": { "name": "python" } });
    format!(
        "{:#}\n",
        json!({ "cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5 })
    )
}

/// Such as `1-whole-arrays-and-masks.ipynb`.
pub fn file_name(number: usize, title: &str) -> String {
    let words =
        title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let words = [number.to_string()].into_iter().chain(words.take(8).map(str::to_lowercase));
    Vec::from_iter(words).join("-") + ".ipynb"
}

fn markdown(source: &str) -> Json {
    json!({ "cell_type": "markdown", "metadata": {}, "source": source })
}

fn code(source: &str) -> Json {
    json!({ "cell_type": "code", "execution_count": null, "metadata": {}, "outputs": [], "source": source.trim() })
}

fn block(block: Block) -> String {
    match block {
        Block::Heading(text) => format!("**{}**", as_text(&text)),
        Block::Prose(text) => as_text(&text),
        Block::Code(lines) => fenced("python", &lines.join("\n")),
        drawing => {
            let page = Page { title: String::new(), columns: vec![vec![drawing]] };
            fenced("text", draw(&page, false).trim_matches('\n'))
        }
    }
}

fn fenced(language: &str, code: &str) -> String {
    let longest_run = code.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(3.max(longest_run + 1));
    format!("{fence}{language}\n{code}\n{fence}")
}

/// A teacher's words in Markdown. Only their backticks keep a meaning.
fn as_text(words: &str) -> String {
    let (mut text, mut is_code) = (String::new(), false);
    let has_pairs = words.matches('`').count().is_multiple_of(2) && !words.contains("``");
    for character in words.trim().chars() {
        match character {
            '`' if has_pairs => {
                is_code = !is_code;
                text.push('`');
            }
            '\n' => text.push(' '),
            // MathJax finds a dollar unless it stands alone in an element.
            '$' if !is_code => text += "<span>&#36;</span>",
            _ if !is_code && "`\\*_[]<>&#~|".contains(character) => {
                text += &format!("&#{};", u32::from(character))
            }
            _ => text.push(character),
        }
    }
    text
}
