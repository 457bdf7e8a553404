//! A numpy slice that the reader typed: the cells that it selects, and its twin in Rust.

pub mod challenges;
mod parse;
mod translate;

use serde::Serialize;
use serde_json::{Value, json};
use veclife::Field;
use veclife::internals::tools::window::Cell;
use veclife::ndarray::{Array2, Axis};

use crate::Verdict;
use crate::rows::rows;
use challenges::{CHALLENGES, verdict};
use translate::{RustSlice, Translation, translate};

/// What a slice takes from the padded field.
#[derive(Serialize)]
pub struct Selection {
    shape: Vec<usize>,
    /// Where each cell of the result comes from, in the result's order.
    places: Vec<Cell>,
}

impl Selection {
    /// Lets ndarray slice an array in which each cell holds its own place.
    fn of(slice: &RustSlice, field: &Field) -> Selection {
        let places = Array2::from_shape_fn(field.padded().dim(), |place| place).into_dyn();
        let selected = places.slice(slice.elements().as_slice());
        Selection { shape: selected.shape().to_vec(), places: selected.iter().copied().collect() }
    }

    /// The rows and the columns that the cells come from, in the result's order.
    fn rows_and_columns(&self) -> (Vec<usize>, Vec<usize>) {
        let rows = self.places.chunk_by(|a, b| a.0 == b.0);
        let first_row = rows.clone().next().unwrap_or_default();
        (rows.map(|row| row[0].0).collect(), first_row.iter().map(|place| place.1).collect())
    }
}

fn read(text: &str, field: &Field) -> Result<Translation, String> {
    translate(&parse::parse(text, field.dim())?, field.padded().dim())
}

pub fn slice(field: &Field, text: &str, challenge: Option<usize>) -> Result<Value, String> {
    let Translation { same, word_for_word, word_for_word_panics, notes, why_empty } =
        read(text, field)?;
    let selection = Selection::of(&same, field);
    let wanted = challenge.map(|number| target(field, number)).transpose()?;
    let verdict = wanted.map(|wanted| match &why_empty {
        Some(why) => Verdict::unsolved(format!("Not yet. {why}")),
        None => verdict(&selection, &wanted),
    });
    let (from_rows, from_columns) = selection.rows_and_columns();
    let values = field.padded().select(Axis(0), &from_rows).select(Axis(1), &from_columns);
    Ok(json!({
        "rust": same.source(),
        "selection": selection,
        "result": { "rows": from_rows, "columns": from_columns, "values": rows(values.view()) },
        "wordForWord": {
            "rust": word_for_word.source(),
            "selection": (!word_for_word_panics).then(|| Selection::of(&word_for_word, field)),
        },
        "notes": why_empty.iter().chain(&notes).collect::<Vec<_>>(),
        "verdict": verdict,
    }))
}

/// The cells that a challenge asks for.
pub fn target(field: &Field, number: usize) -> Result<Selection, String> {
    let challenge = CHALLENGES.get(number).ok_or("there is no such challenge")?;
    Ok(Selection::of(&read(challenge.solution, field)?.same, field))
}
