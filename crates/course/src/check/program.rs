//! The Rust that is compiled for a check. It is the student's file with code added at its end, so
//! that their lines keep their numbers and their private function is within reach.

use super::protocol::Who;
use crate::Language;
use crate::exercise::Exercise;

/// The name under which it is compiled. crates/course/harness/harness.rs knows it too.
pub const SOURCE: &str = "answer.rs";

/// A program in which the harness can call the student's function and those of the `others`.
pub fn whole(exercise: &Exercise, source: &str, others: &[Who]) -> String {
    let caller = caller(exercise);
    let (mut modules, mut table) = (String::new(), String::from("(\"answer\", veclife_call)"));
    for who in others {
        let (name, code) = (who.name(), who.source(exercise, Language::Rust).unwrap_or_default());
        modules += &format!("mod veclife_{name} {{\n{code}\n{caller}\n}}\n");
        table += &format!(", ({name:?}, veclife_{name}::veclife_call)");
    }
    format!("{source}\n{caller}\n{modules}fn main() {{ ::harness::main(&[{table}]) }}\n")
}

/// A library that holds the student's function, whatever it calls, and nothing else.
pub fn exported(exercise: &Exercise, source: &str) -> String {
    format!(
        "{source}\n#[unsafe(no_mangle)]\npub fn veclife_keep() -> *const () {{ {} as *const () }}\n",
        exercise.function()
    )
}

fn caller(exercise: &Exercise) -> String {
    let (mut slots, mut arguments) = (String::new(), String::new());
    for (position, input) in exercise.inputs.iter().enumerate() {
        let (name, dtype) = (&input.name, &input.dtype);
        // With a loop of the user's own, the function's signature decides.
        let variable = match input.sides().count() {
            _ if exercise.samples.is_some() => format!("veclife_{position}"),
            0 => format!("{name}: {dtype}"),
            axes => format!("mut {name}: &mut ::ndarray::Array{axes}<{dtype}>"),
        };
        slots += &format!("slot_{position}, ");
        arguments += &format!("let {variable} = slot_{position}.argument({name:?});\n");
    }
    format!(
        "pub(crate) fn veclife_call(slots: &mut [::harness::Slot]) -> ::harness::Call {{\n\
         let [{slots}] = slots else {{ unreachable!() }};\n{arguments}\
         let (returned, cost) = ::harness::measured(|| self::{});\nlet mut parts = Vec::new();\n\
         ::harness::Returned::parts(&returned, String::new(), &mut parts);\n(parts, cost)\n}}",
        exercise.call
    )
}
