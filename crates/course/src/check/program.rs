//! The Rust that is compiled for a check. It is the student's file with code added at its end, so
//! that their lines keep their numbers and their private function is within reach.

use crate::Language;
use crate::exercise::Exercise;

/// The name under which it is compiled. crates/course/harness/harness.rs knows it too.
pub const SOURCE: &str = "answer.rs";

/// A program that runs the exercise's loop and the student's function for the harness.
pub fn whole(exercise: &Exercise, source: &str) -> String {
    let (the_loop, caller) = (exercise.plain_loop(Language::Rust), caller(exercise));
    format!(
        "{source}\n{caller}\nmod veclife_loop {{\n{the_loop}\n{caller}\n}}\n\
         fn main() {{ ::harness::main(veclife_loop::veclife_call, veclife_call) }}\n"
    )
}

/// A library that holds the student's function, whatever it calls, and nothing else.
pub fn exported(exercise: &Exercise, source: &str) -> String {
    format!(
        "{source}\n#[unsafe(no_mangle)]\npub fn veclife_keep() -> *const () {{ {} as *const () }}\n",
        exercise.function()
    )
}

fn caller(exercise: &Exercise) -> String {
    let (mut arguments, mut after) = (String::new(), String::new());
    for (position, input) in exercise.inputs.iter().enumerate() {
        let (name, dtype) = (&input.name, &input.dtype);
        let full_type = match input.sides().count() {
            0 => dtype.clone(),
            axes => format!("::ndarray::Array{axes}<{dtype}>"),
        };
        arguments += &format!("let mut {name} = <{full_type}>::from(&given[{position}]);\n");
        after += &format!("{name}.into(), ");
    }
    format!(
        "pub(crate) fn veclife_call(given: &[::harness::Value]) -> ::harness::Call {{\n{arguments}\
         let (returned, time) = ::harness::timed(|| self::{});\n\
         ::harness::Call {{ returned: returned.into(), after: vec![{after}], time }}\n}}",
        exercise.call
    )
}
