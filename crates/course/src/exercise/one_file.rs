//! An exercise that is one Python file: a loop, its function `inputs`, and perhaps a `solution`.

use veclife_system::failure::shown;

use crate::runner::Tools;
use crate::runner::python::outline::{Outline, Statement};
use crate::source::Source;

const INPUTS: &str = "inputs";
const SOLUTION: &str = "solution";

pub struct OneFile {
    pub source: Source,
    pub function: String,
    pub task: String,
    /// These three are whole files, each with the imports, the constants and the helpers.
    pub plain_loop: String,
    pub start: String,
    pub solution: Option<String>,
    /// The plain loop with its own line numbers, and then what makes its inputs.
    pub loop_and_inputs: String,
    /// The teacher's file, for students.
    pub without_solution: String,
}

impl OneFile {
    /// Whether a Python file is meant to be an exercise.
    pub fn is_one(source: &Source, tools: &Tools) -> Result<bool, String> {
        Ok(source.text.contains(INPUTS) && Outline::of(source, tools)?.function(INPUTS).is_some())
    }

    pub fn read(source: Source, tools: &Tools) -> Result<OneFile, String> {
        let outline = Outline::of(&source, tools)?;
        let advice = "Start the names of helpers with _";
        let name = outline
            .only_loop(&[])
            .map_err(|why| format!("{}: {why} {advice}", shown(&source.path)))?;
        let function = outline.function(&name).ok_or_else(|| {
            format!("{}: the loop of an exercise must be a plain function", shown(&source.path))
        })?;

        let secret = outline.only_for(SOLUTION, &[&name, INPUTS]);
        let helpers = |left_out: &[&str]| {
            outline.text(&outline.without(&[left_out, &[&name, INPUTS]].concat()))
        };
        let after =
            |helpers: String, code: &str| format!("{helpers}\n\n{code}").trim_start().to_owned();
        let after_helpers = |code: &str| after(helpers(&secret), code);
        let solution = outline.function(SOLUTION).map(|solution: &Statement| {
            let code =
                outline.text(&[solution]).replacen("def solution(", &format!("def {name}("), 1);
            after(helpers(&[SOLUTION]), &code)
        });
        let task = match &Vec::from_iter(function.description.split_whitespace())[..] {
            [] => "Do what this loop does.".into(),
            words => words.join(" "),
        };
        let plain_loop = after_helpers(&outline.text(&[function]));
        let shown = outline.without(&[&secret[..], &[&name, INPUTS]].concat());
        let mut rest = outline.without(&secret);
        rest.retain(|&statement| {
            !shown.iter().chain([&function]).any(|&other| std::ptr::eq(other, statement))
        });
        Ok(OneFile {
            task,
            loop_and_inputs: format!("{plain_loop}\n\n{}", outline.text(&rest)),
            plain_loop,
            start: after_helpers(&format!(
                "{}\n    raise NotImplementedError\n",
                function.opening()
            )),
            solution,
            without_solution: outline.text(&outline.without(&secret)),
            function: name,
            source,
        })
    }
}
