//! Answers the questions of the web page, by calling the library and its lessons.
//!
//! Questions and answers are JSON, and page/engine/questions.ts has their types. Nothing is kept
//! from one question to the next.

#![cfg(target_family = "wasm")]

mod lessons;
mod race;
mod reading;
mod rows;
mod shapes;
mod slicing;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use veclife::internals::tools::window::Cell;
use veclife_common::named::Named;

use rows::Sent;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Question {
    Catalogue {},
    Demo { name: String },
    Evolve { cells: Sent, generations: usize, method: String },
    Explain { cells: Sent, centre: Option<Cell> },
    Trace { cells: Sent, centre: Option<Cell> },
    Mistake { name: String, cells: Option<Sent> },
    Race { method: String, side: usize, generations: usize },
    Slice { cells: Sent, text: String, challenge: Option<usize> },
    Target { cells: Sent, challenge: usize },
    Add { a: String, b: String },
    Sum { a: String, axis: usize, keepdims: bool },
    ShapeAttempt { challenge: usize, b: String },
    ShapeVerdict { challenge: usize, b: String },
    Link { field: String },
    File { name: String, length: f64 },
}

/// An answer, or a message for the reader.
type Answer = Result<Value, Box<dyn std::error::Error>>;

/// What the page says to an answer to a challenge.
#[derive(Serialize)]
struct Verdict {
    solved: bool,
    message: String,
}

impl Verdict {
    fn solved() -> Verdict {
        Verdict { solved: true, message: "Solved.".into() }
    }

    fn unsolved(message: String) -> Verdict {
        Verdict { solved: false, message }
    }
}

pub fn reply(question: &[u8], file: &[u8]) -> Vec<u8> {
    let reply = match answer(question, file) {
        Ok(answer) => Value::from_iter([("answer", answer)]),
        Err(error) => json!({ "error": error.to_string() }),
    };
    serde_json::to_vec(&reply).expect("a `Value` can always be written")
}

fn answer(question: &[u8], file: &[u8]) -> Answer {
    Ok(match serde_json::from_slice(question)? {
        Question::Race { method, side, generations } => {
            race::lap(method.parse()?, side, generations)?
        }
        _ if cfg!(not(feature = "lessons")) => return Err("this build only races".into()),
        Question::Catalogue {} => lessons::catalogue(),
        Question::Demo { name } => lessons::demo(Named::parse(&name)?)?,
        Question::Evolve { cells, generations, method } => {
            lessons::evolve(cells.0, generations, method.parse()?)
        }
        Question::Explain { cells, centre } => lessons::eight_slices(&cells.0, centre),
        Question::Trace { cells, centre } => lessons::two_bits(&cells.0, centre),
        Question::Mistake { name, cells } => {
            lessons::mistake(Named::parse(&name)?, cells.map(|cells| cells.0))
        }
        Question::Slice { cells, text, challenge } => slicing::slice(&cells.0, &text, challenge)?,
        Question::Target { cells, challenge } => json!(slicing::target(&cells.0, challenge)?),
        Question::Add { a, b } => json!(shapes::add(&a, &b)?),
        Question::Sum { a, axis, keepdims } => json!(shapes::sum(&a, axis, keepdims)?),
        Question::ShapeAttempt { challenge, b } => {
            json!(shapes::challenges::attempt(challenge, &b)?)
        }
        Question::ShapeVerdict { challenge, b } => {
            json!(shapes::challenges::verdict(challenge, &b)?)
        }
        Question::Link { field } => reading::link(&field)?,
        Question::File { name, length } => reading::file(&name, length as u64, file)?,
    })
}
