//! How an array travels to and from the page: one string for each row, one digit for each cell.

use serde::Deserialize;
use serde_json::{Value, json};
use veclife::Field;
use veclife::ndarray::{Array2, ArrayView1, ArrayView2};

/// No value is above 9.
pub fn rows(array: ArrayView2<u8>) -> Vec<String> {
    let digits = |row: ArrayView1<u8>| {
        let mut digits = row.to_vec();
        digits.iter_mut().for_each(|value| *value += b'0');
        String::from_utf8(digits).expect("each value is one digit")
    };
    array.rows().into_iter().map(digits).collect()
}

/// A field with its population.
pub fn counted_field(field: &Field) -> Value {
    json!({ "cells": rows(field.cells()), "population": field.population() })
}

/// A field that the page sent. It has at least one cell.
#[derive(Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct Sent(pub Field);

impl TryFrom<Vec<String>> for Sent {
    type Error = String;

    fn try_from(rows: Vec<String>) -> Result<Sent, String> {
        let width = rows.first().map_or(0, String::len);
        if width == 0 || rows.iter().any(|row| row.len() != width) {
            return Err("expected rows of equal length, with at least one cell".into());
        }
        let digits = Array2::from_shape_vec((rows.len(), width), rows.concat().into_bytes());
        let cells = digits.expect("the rows are equal").mapv_into(|digit| digit ^ b'0');
        Field::new(cells.view()).map(Sent).map_err(|error| error.to_string())
    }
}
