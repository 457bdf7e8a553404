//! What an `exercise.toml` must say beyond the types of its keys.

use ndarray::aview0;
use veclife_common::wording::quoted;

use super::manifest::{Input, MOST_AXES, Manifest, Numbers};
use crate::data::{Kind, Value};
use crate::source::is_identifier;

const TYPES: [&str; 12] =
    ["bool", "u8", "u16", "u32", "u64", "usize", "i8", "i16", "i32", "i64", "f32", "f64"];
const MOST_SIDE: usize = 64;
const MOST_GROWN: usize = 1024;
const MOST_CELLS: usize = 5_000_000;

pub struct Mistake {
    pub key: &'static str,
    /// The position in the key's list.
    pub item: Option<usize>,
    pub message: String,
}

fn require(is_so: bool, key: &'static str, message: &str) -> Result<(), Mistake> {
    if is_so { Ok(()) } else { Err(Mistake { key, item: None, message: message.into() }) }
}

pub fn validate(manifest: &Manifest) -> Result<(), Mistake> {
    let (letters, inputs) = (manifest.letters(), &manifest.inputs);
    for (position, input) in inputs.iter().enumerate() {
        validate_input(input, &inputs[..position], &letters).map_err(|message| Mistake {
            key: "inputs",
            item: Some(position),
            message,
        })?;
    }
    let is_call = is_identifier(manifest.function()) && manifest.call.ends_with(')');
    require(is_call, "call", "expected a call, such as \"clamp(&x, low, high)\"")?;
    let has_letters = (1..=MOST_AXES).contains(&letters.len());
    require(has_letters, "inputs", "the shapes need one to three letters")?;
    validate_axes(manifest)?;
    validate_answer(manifest)?;
    validate_sizes(manifest)?;
    for (position, case) in manifest.cases.iter().enumerate() {
        let axes = case.iter().map(|numbers| numbers.0.ndim());
        if !axes.eq(inputs.iter().map(|input| input.sides().count())) {
            let message = "expected a value for each input, with its number of axes".into();
            return Err(Mistake { key: "cases", item: Some(position), message });
        }
        for (input, numbers) in inputs.iter().zip(case) {
            validate_finite(numbers, &input.dtype).map_err(|message| Mistake {
                key: "cases",
                item: Some(position),
                message,
            })?;
        }
    }
    Ok(())
}

fn validate_axes(manifest: &Manifest) -> Result<(), Mistake> {
    let letters = manifest.letters();
    for (letter, length) in &manifest.few {
        require(
            letters.contains(&letter.as_str()) && (1..=MOST_SIDE).contains(length),
            "few",
            &format!("expected letters of the shapes, each with a length from 1 to {MOST_SIDE}"),
        )?;
    }
    for (letter, &[small, large]) in &manifest.grows {
        require(
            manifest.few.contains_key(letter) && 0 < small && small < large && large <= MOST_GROWN,
            "grows",
            &format!("expected letters of `few`, each with two rising lengths up to {MOST_GROWN}"),
        )?;
    }
    require(!manifest.long_letters().is_empty(), "few", "at least one axis must be long")
}

fn validate_answer(manifest: &Manifest) -> Result<(), Mistake> {
    let answers = manifest.answer.parts();
    require(!answers.is_empty(), "answer", "expected at least one answer")?;
    for answer in answers {
        validate_type(&answer.dtype)
            .and_then(|()| validate_finite(&answer.example, &answer.dtype))
            .map_err(|message| Mistake { key: "answer", item: None, message })?;
    }
    let is_in_place = manifest.changed_input().is_some() && answers.len() == 1;
    require(
        manifest.changes.is_none() || is_in_place,
        "changes",
        "expected the name of the input that holds the one answer",
    )
}

fn validate_sizes(manifest: &Manifest) -> Result<(), Mistake> {
    require(manifest.longest >= 16, "longest", "expected at least 16")?;
    let [small, large] = manifest.together.unwrap_or([1, 2]);
    let long = manifest.long_letters();
    let cells = |input: &Input| {
        let letters = input.sides().filter_map(|side| side.letter);
        large.saturating_pow(letters.filter(|letter| long.contains(letter)).count() as u32)
    };
    require(
        0 < small
            && small < large
            && manifest.inputs.iter().all(|input| cells(input) <= MOST_CELLS),
        "together",
        &format!("expected a small length and a larger one, for at most {MOST_CELLS} cells"),
    )?;
    let has_a_size = manifest.megabytes.is_none() || manifest.together.is_some();
    require(has_a_size, "megabytes", "this needs `together`")
}

fn validate_type(dtype: &str) -> Result<(), String> {
    let message = || format!("{} is not a type: expected {}", quoted(dtype), TYPES.join(", "));
    TYPES.contains(&dtype).then_some(()).ok_or_else(message)
}

fn validate_finite(numbers: &Numbers, dtype: &str) -> Result<(), String> {
    let is_valid = !Kind::of(dtype).is_exact() || numbers.0.iter().all(|number| number.is_finite());
    is_valid.then_some(()).ok_or_else(|| format!("nan and inf do not fit {dtype}"))
}

fn validate_input(input: &Input, earlier: &[Input], letters: &[&str]) -> Result<(), String> {
    let Input { name, dtype, shape, range: [low, high], .. } = input;
    validate_type(dtype)?;
    let require = |is_so: bool, message: &str| {
        is_so.then_some(()).ok_or_else(|| format!("input {}: {message}", quoted(name)))
    };
    require(
        is_identifier(name) && earlier.iter().all(|other| other.name != *name),
        "expected a variable's name, used once",
    )?;
    let axes = shape.split_terminator(',').count();
    require(
        shape.split_terminator(',').all(is_side) && axes <= MOST_AXES,
        "expected a shape with up to three sides, such as \"n, m + 2, 3\"",
    )?;
    require(
        input.example.0.ndim() == axes,
        "the example and the shape differ in their number of axes",
    )?;
    let mut numbers =
        [low, high].into_iter().chain(&input.example.0).chain(&input.border).chain(&input.timed);
    require(
        numbers.all(|&number| fits(number, dtype)),
        &format!("one of its numbers does not fit {dtype}"),
    )?;
    require(low.is_finite() && high.is_finite(), "the range cannot have nan or inf")?;
    require(
        input.missing.is_none_or(|share| {
            (0.0..=1.0).contains(&share) && axes > 0 && !Kind::of(dtype).is_exact()
        }),
        "`missing` is for an array of floats, and is a share from 0 to 1",
    )?;
    require(low <= high, "the range must go from low to high")?;
    require(input.step.is_none_or(|step| step > 0.0), "the step must be above 0")?;
    require(
        input.long.is_none_or(|[small, large]| axes == 0 && small < large && large <= MOST_CELLS),
        "`long` is for a number, and rises",
    )?;
    require(
        input.at_most.as_deref().is_none_or(|letter| letters.contains(&letter)),
        "`at_most` must be a letter of the shapes",
    )
}

fn is_side(side: &str) -> bool {
    let is_length =
        |term: &str| term.trim().parse().is_ok_and(|length| (1..=MOST_SIDE).contains(&length));
    match side.split_once('+') {
        Some((letter, plus)) => is_identifier(letter.trim()) && is_length(plus),
        None => is_identifier(side.trim()) || is_length(side),
    }
}

fn fits(number: f64, dtype: &str) -> bool {
    match Kind::of(dtype) {
        Kind::Bool => number == 0.0 || number == 1.0,
        Kind::Integer => Value::of(dtype, aview0(&number).into_dyn()).array().sum() == number,
        _ => true,
    }
}
