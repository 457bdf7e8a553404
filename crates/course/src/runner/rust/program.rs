//! The Rust that is compiled for a check. It is the student's file with code added at its end, so
//! that their lines keep their numbers and their private function is within reach.

use super::cargo::Crates;
use crate::protocol::Who;

/// The name under which it is compiled. crates/course/harness/panics.rs knows it too.
pub const SOURCE: &str = "answer.rs";

/// How the function is called.
pub struct Call {
    /// Such as `clamp(&x, low, high)`.
    pub expression: String,
    pub variables: Vec<Variable>,
}

/// The variable that holds one input.
pub struct Variable {
    /// What messages call the input.
    pub input: String,
    /// What follows `let`. Without a type, the function's signature decides.
    pub pattern: String,
}

/// A program in which the harness can call the student's function and those of the `others`.
pub fn whole(call: &Call, source: &str, others: &[&(Who, String)], crates: Crates) -> String {
    let caller = caller(call);
    let (mut modules, mut table) = (String::new(), String::from("(\"answer\", veclife_call)"));
    for (who, code) in others {
        let name = who.name();
        modules += &format!("mod veclife_{name} {{\n{code}\n{caller}\n}}\n");
        table += &format!(", ({name:?}, veclife_{name}::veclife_call)");
    }
    let threads = if crates == Crates::WithRayon { "::harness::expect_threads();" } else { "" };
    format!(
        "{source}\n{caller}\n{modules}\
         #[global_allocator] static VECLIFE_ALLOCATOR: ::harness::Counting = ::harness::Counting;\n\
         fn main() {{ {threads} ::harness::main(&[{table}]) }}\n"
    )
}

/// Which of the `others` a line of the `whole` program belongs to.
pub fn name_at(program: &str, line: usize) -> Option<&str> {
    let names = program.lines().take(line).filter_map(|text| text.strip_prefix("mod veclife_"));
    names.last()?.strip_suffix(" {")
}

/// A library with the two functions of crates/course/harness/boundary.rs. `file` is for messages.
pub fn for_python(function: &str, source: &str, file: &str) -> String {
    format!(
        "{source}
mod veclife_port {{
    use ::harness::{{boundary::*, port::*}};
    #[unsafe(no_mangle)]
    extern \"C\" fn veclife_describe(wanted: Sink<Wanted>) {{
        describe(super::{function}, wanted)
    }}
    #[unsafe(no_mangle)]
    unsafe extern \"C\" fn veclife_call(inputs: *const Input, count: usize, outputs: Sink<Output>) {{
        let work = |inputs: &mut [Borrowed], outputs: &mut Sink<Output>| {{
            call(super::{function}, inputs, outputs)
        }};
        unsafe {{ guarded({file:?}, (inputs, count), outputs, work) }}
    }}
}}
"
    )
}

/// A library that holds the student's function, whatever it calls, and nothing else.
pub fn exported(function: &str, source: &str) -> String {
    format!(
        "{source}\n#[unsafe(no_mangle)]\npub fn veclife_keep() -> *const () {{ {function} as *const () }}\n"
    )
}

fn caller(Call { expression, variables }: &Call) -> String {
    let (mut slots, mut arguments) = (String::new(), String::new());
    for (position, Variable { input, pattern }) in variables.iter().enumerate() {
        slots += &format!("slot_{position}, ");
        arguments += &format!("let {pattern} = slot_{position}.argument({input:?});\n");
    }
    format!(
        "pub(crate) fn veclife_call(slots: &mut [::harness::Slot]) -> ::harness::Call {{\n\
         let [{slots}] = slots else {{ unreachable!() }};\n{arguments}\
         ::harness::call(|| self::{expression})\n}}"
    )
}
