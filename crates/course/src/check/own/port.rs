//! What a Rust candidate gets of the loop's inputs, and what it cannot get.

use super::Reference;
use crate::check::finding::NotPortable;
use crate::data::{Data, Kind, Named, Value, width};
use crate::protocol::{Case, MadeInputs};
use crate::runner::rust::{Call, Variable};

/// The first thing in any sample that would not be the same in Rust.
pub fn obstacle(reference: &Reference) -> Option<NotPortable> {
    for sample in &reference.samples.all {
        let MadeInputs { inputs, overlaps, .. } = &sample.given;
        if let Some(Named { name, data }) =
            inputs.iter().find(|input| input.data.as_array().is_none())
        {
            return Some(NotPortable::Input(name.clone(), data.description()));
        }
        let is_changed = |pair: &&[usize; 2]| {
            pair.iter().any(|input| reference.contract.changed.contains(input))
        };
        if let Some(pair) = overlaps.iter().find(is_changed) {
            return Some(NotPortable::Overlap(pair.map(|input| inputs[input].name.clone())));
        }
        if let Some(what) = sample.effect.result.as_ref().and_then(unlike_any_rust_result) {
            return Some(NotPortable::Result(what.description()));
        }
    }
    None
}

fn unlike_any_rust_result(data: &Data) -> Option<&Data> {
    match data {
        Data::Array(_) => None,
        Data::Tuple(parts) => parts.iter().find_map(unlike_any_rust_result),
        _ => Some(data),
    }
}

/// There is no `obstacle`, so every input is an array.
pub fn case(given: &MadeInputs) -> Case {
    given.inputs.iter().filter_map(|input| input.data.as_array().cloned()).collect()
}

fn variable(position: usize) -> String {
    format!("veclife_{position}")
}

pub fn call(function: &str, given: &MadeInputs) -> Call {
    let inputs = given.inputs.iter().enumerate();
    let variables = inputs.map(|(position, input)| Variable {
        input: input.name.clone(),
        pattern: variable(position),
    });
    Call { expression: format!("{function}{}", given.form), variables: variables.collect() }
}

/// The start of a file whose function fits the loop's inputs and its answer.
pub fn opening(function: &str, reference: &Reference) -> String {
    let sample = reference.largest();
    // The form has a variable for each input, inside any tuples.
    let mut parameters = sample.given.form.replace(", )", ")");
    let mut previous_name = "";
    for (position, (input, value)) in
        sample.given.inputs.iter().zip(case(&sample.given)).enumerate()
    {
        let is_changed = reference.contract.changed.contains(&position);
        let name = input.name.split('[').next().unwrap_or_default();
        if std::mem::replace(&mut previous_name, name) != name {
            let start = parameters.find(&variable(position)).unwrap_or(0);
            let tuples_around = input.name.matches('[').count();
            parameters.insert_str(start.saturating_sub(tuples_around), &format!("{name}: "));
        }
        let rust_type = type_of(&value, if is_changed { "ArrayViewMut" } else { "ArrayView" });
        parameters = parameters.replacen(&variable(position), &rust_type, 1);
    }
    let result = sample.effect.result.as_ref().map(|result| format!(" -> {}", result_type(result)));
    format!("use ndarray::prelude::*;\n\nfn {function}{parameters}{}", result.unwrap_or_default())
}

fn result_type(data: &Data) -> String {
    match data {
        Data::Array(value) => type_of(value, "Array"),
        Data::Tuple(parts) => {
            format!("({})", Vec::from_iter(parts.iter().map(result_type)).join(", "))
        }
        _ => "_".into(),
    }
}

fn type_of(value: &Value, array: &str) -> String {
    let bits = 8 * width(&value.dtype);
    let element = match value.kind() {
        Kind::Bool => "bool".into(),
        kind if kind.is_complex() => format!("num_complex::Complex<f{}>", bits / 2),
        _ => format!("{}{bits}", &value.dtype[..1]),
    };
    match value.shape.len() {
        0 => element,
        axes => format!("{array}{axes}<{element}>"),
    }
}
