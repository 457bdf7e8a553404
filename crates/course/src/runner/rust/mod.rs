//! Compiling and running a user's Rust function.

pub(crate) mod assembly;
pub mod cargo;
mod diagnostics;
mod edits;
mod exchange;
mod files;
pub mod port;
mod probes;
mod program;

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use veclife_common::wording::printable;
use veclife_system::execution::Ending;
use veclife_system::process::{Limits, execute};

use super::{Build, NotRun, Runner, Scratch, TIME_FOR_EDITS, Tools};
use crate::protocol::{Batch, Edit, Problem, Replies, Who};
use crate::source::Source;
use crate::source::rust::{with_modules_in, without_scaffolding};
use assembly::Loop;
use cargo::{Crates, Libraries};
use files::Files;
use probes::add_probes;
use program::SOURCE;
pub(crate) use program::{Call, Variable};

/// Overflow checks are on without optimisation, and line numbers lead a panic back to the student.
const CHECKED: &[&str] = &["-Copt-level=0", "-Cdebuginfo=line-tables-only"];
/// In several pieces, what is inlined depends on how the compiler happens to cut the program.
const OPTIMISED: &[&str] = &["-Copt-level=3", "-Ccodegen-units=1", "-Cstrip=debuginfo"];
const ALONE: &[&str] = &["--crate-type=lib", "--emit=metadata"];
const ASSEMBLY: &[&str] = &[
    "--crate-type=lib",
    "--emit=asm",
    "-Copt-level=3",
    "-Ccodegen-units=1",
    "-Cdebuginfo=line-tables-only",
];
const INTEL_SYNTAX: &str = "-Cllvm-args=-x86-asm-syntax=intel";

pub(crate) struct Rust {
    call: Call,
    source: String,
    /// The code of the functions that it is compared with.
    others: Vec<(Who, String)>,
    working_folder: Option<PathBuf>,
    crates: Crates,
    libraries: Libraries,
    scratch: Scratch,
    limits: Limits,
    built: Vec<Build>,
    has_probes: bool,
    /// The edits of the answer that compile.
    edits: Vec<Edit>,
}

impl Rust {
    pub fn new(
        source: &Source,
        call: Call,
        others: Vec<(Who, String)>,
        tools: &Tools,
    ) -> Result<Rust, String> {
        Rust::with_crates(Crates::Plain, source, call, others, tools)
    }

    /// A port of the user's own loop may use rayon, which an answer to an exercise may not.
    pub fn of_port(source: &Source, call: Call, tools: &Tools) -> Result<Rust, String> {
        let crates = crates_for(&Files::read(&source.text, source.folder().as_deref()));
        Rust::with_crates(crates, source, call, Vec::new(), tools)
    }

    fn with_crates(
        crates: Crates,
        source: &Source,
        call: Call,
        others: Vec<(Who, String)>,
        tools: &Tools,
    ) -> Result<Rust, String> {
        Ok(Rust {
            call,
            source: compiled_text(source),
            others,
            working_folder: source.folder(),
            crates,
            libraries: cargo::build(crates)?,
            scratch: Scratch::new()?,
            limits: tools.limits(),
            built: Vec::new(),
            has_probes: false,
            edits: Vec::new(),
        })
    }

    /// Gives the compiler's errors, if there are any.
    fn compile(&self, code: &str, flags: &[&str], output: &str) -> Result<Vec<Problem>, NotRun> {
        self.scratch.write(SOURCE, code)?;
        let mut rustc = self.libraries.rustc();
        rustc.current_dir(self.scratch.folder()).args(flags).args([SOURCE, "-o", output]);
        let execution = execute(rustc, "", super::compiling(self.limits));
        let problems = diagnostics::read(&execution.stderr);
        match execution.ending {
            Ending::Exited => Ok(Vec::new()),
            Ending::Crashed(_)
                if !problems.is_empty() && !diagnostics::blames_our_crates(&execution.stderr) =>
            {
                Ok(problems)
            }
            Ending::Crashed(how) | Ending::NotStarted(how) => {
                let said: Vec<String> = execution.stderr.lines().map(printable).collect();
                Err(format!("rustc failed ({how})\n{}", said.join("\n")).into())
            }
            limit => Err(NotRun::CompilerStopped(limit)),
        }
    }

    /// Compiles `code` as the answer, beside those other functions that this build calls.
    fn compile_program(&self, code: &str, build: Build) -> Result<Vec<Problem>, NotRun> {
        let is_called = |(who, _): &&(Who, String)| match who {
            Who::Trap(_) => build == Build::Traps,
            Who::Solution => build == Build::Optimised,
            _ => build != Build::Traps,
        };
        let others = Vec::from_iter(self.others.iter().filter(is_called));
        let flags = if build == Build::Optimised { OPTIMISED } else { CHECKED };
        self.compile(
            &program::whole(&self.call, code, &others, self.crates),
            flags,
            &file_name(build),
        )
    }

    /// Errors are taken from the text as the student wrote it, without the probes.
    fn build_checked(&mut self) -> Result<(), NotRun> {
        self.has_probes =
            self.compile_program(&add_probes(&self.source), Build::Checked)?.is_empty();
        if self.has_probes {
            return Ok(());
        }
        fail_with(self.compile(&self.source, ALONE, "alone")?, NotRun::DoesNotCompile)?;
        let problems = self.compile_program(&self.source, Build::Checked)?;
        // Some errors, such as a constant that overflows, come only when code is generated.
        match self.are_the_students(&problems) {
            true => fail_with(problems, NotRun::DoesNotCompile),
            false => fail_with(problems, NotRun::WrongSignature),
        }
    }

    fn build_optimised(&self) -> Result<(), NotRun> {
        let problems = self.compile_program(&self.source, Build::Optimised)?;
        if !self.are_the_students(&problems) {
            let said = printable(&problems[0].message);
            return Err(format!("the optimised program does not compile: {said}").into());
        }
        fail_with(problems, NotRun::DoesNotCompile)
    }

    fn build_traps(&self) -> Result<(), NotRun> {
        let plain_loop = self.others.iter().find(|(who, _)| *who == Who::Loop);
        let code = plain_loop.map_or("", |(_, code)| code);
        fail_with(self.compile_program(code, Build::Traps)?, NotRun::DoesNotCompile)
    }

    /// The compiler finds some errors only once others are gone, so this takes a few rounds.
    fn build_edits(&mut self) -> Result<(), NotRun> {
        let mut edited = edits::edited(&self.source);
        loop {
            let named = |(position, (_, code)): (usize, &(Edit, String))| {
                (Who::Edited(position), code.clone())
            };
            let others = Vec::from_iter(edited.iter().enumerate().map(named));
            let code =
                program::whole(&self.call, &self.source, &Vec::from_iter(&others), self.crates);
            let problems = self.compile(&code, CHECKED, &file_name(Build::Edits))?;
            let broken = Vec::from_iter(
                problems.iter().filter_map(|problem| program::name_at(&code, problem.line?)),
            );
            let mut names = others.iter().map(|(who, _)| who.name());
            edited.retain(|_| names.next().is_some_and(|name| !broken.contains(&&*name)));
            if edited.len() == others.len() {
                self.edits = edited.into_iter().map(|(edit, _)| edit).collect();
                return fail_with(problems, NotRun::DoesNotCompile);
            }
        }
    }

    fn are_the_students(&self, problems: &[Problem]) -> bool {
        let lines = self.source.lines().count();
        problems.iter().all(|problem| problem.line.is_some_and(|line| line <= lines))
    }
}

fn crates_for(files: &Files) -> Crates {
    if files.use_rayon() { Crates::WithRayon } else { Crates::Plain }
}

/// The user's file, ready to be compiled in another folder.
fn compiled_text(source: &Source) -> String {
    let text = without_scaffolding(&source.text);
    match source.folder() {
        Some(folder) => with_modules_in(&folder, &text),
        None => text,
    }
}

fn file_name(build: Build) -> String {
    let stem = match build {
        Build::Checked => "checked",
        Build::Optimised => "optimised",
        Build::Traps => "traps",
        Build::Edits => "edits",
    };
    format!("{stem}{EXE_SUFFIX}")
}

fn fail_with(problems: Vec<Problem>, failure: fn(Vec<Problem>) -> NotRun) -> Result<(), NotRun> {
    if problems.is_empty() { Ok(()) } else { Err(failure(problems)) }
}

impl Runner for Rust {
    fn run(&mut self, build: Build, batch: &Batch) -> Result<Replies, NotRun> {
        if !self.built.contains(&build) {
            match build {
                Build::Checked => self.build_checked()?,
                Build::Optimised => self.build_optimised()?,
                Build::Traps => self.build_traps()?,
                Build::Edits => self.build_edits()?,
            }
            self.built.push(build);
        }
        let mut command = Command::new(self.scratch.folder().join(file_name(build)));
        command.current_dir(self.working_folder.as_deref().unwrap_or(self.scratch.folder()));
        let time = if build == Build::Edits { TIME_FOR_EDITS } else { self.limits.time };
        Ok(exchange::run(command, &batch.jobs, &self.scratch, Limits { time, ..self.limits })?)
    }

    fn prepare_edits(&mut self) -> Option<usize> {
        self.run(Build::Edits, &Batch::default()).ok().map(|_| self.edits.len())
    }

    fn describe_edit(&mut self, position: usize) -> Option<Edit> {
        self.edits.get(position).cloned()
    }

    fn can_count(&self) -> bool {
        self.has_probes
    }

    fn compiled_loop(&mut self) -> Result<Option<Loop>, NotRun> {
        if !cfg!(any(target_arch = "x86_64", target_arch = "aarch64")) {
            return Ok(None);
        }
        let syntax = if cfg!(target_arch = "x86_64") { &[INTEL_SYNTAX][..] } else { &[] };
        let function = self.call.expression.split('(').next().unwrap_or_default();
        let code = program::exported(function, &self.source);
        let problems = self.compile(&code, &[ASSEMBLY, syntax].concat(), "answer.s")?;
        fail_with(problems, NotRun::WrongSignature)?;
        let listing = fs::read_to_string(self.scratch.folder().join("answer.s"))
            .map_err(|error| format!("cannot read the assembly: {error}"))?;
        // A loop that is all library code may be placed after the function's closing brace.
        let has_words = |&line: &usize| {
            self.source
                .lines()
                .nth(line - 1)
                .is_some_and(|text| text.contains(char::is_alphanumeric))
        };
        let turn = assembly::main_loop(&listing, SOURCE);
        Ok(turn.map(|turn| Loop { line: turn.line.filter(has_words), ..turn }))
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::process::Stdio;

    use super::*;
    use crate::Language;
    use crate::exercise::Exercise;
    use crate::exercise::manifest::Needs;

    /// .ci/course runs this for other computers, with RUSTC and VECLIFE_TEST_TARGET.
    #[test]
    #[ignore = "it needs VECLIFE_TEST_TARGET"]
    fn in_the_last_chapter_each_loop_is_scalar_and_each_solution_is_packed() {
        let target = std::env::var("VECLIFE_TEST_TARGET").unwrap();
        let is_vectorised = |exercise: &Exercise, source| {
            let mut rustc = cargo::rustc();
            rustc.args(ASSEMBLY).args([INTEL_SYNTAX, "--target", &target, "-", "-o", "-"]);
            let mut rustc = rustc.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
            let code = program::exported(exercise.function(), source);
            rustc.stdin.take().unwrap().write_all(code.as_bytes()).unwrap();
            let listing = String::from_utf8(rustc.wait_with_output().unwrap().stdout).unwrap();
            let found = assembly::main_loop(&listing, "<anon>").expect("a loop");
            println!("{}: {found:#?}", exercise.name);
            found.is_vectorised()
        };
        let course = crate::course::ours();
        let chapter: Vec<_> = course
            .exercises()
            .filter(|exercise| exercise.needs() == Needs::PackedInstructions)
            .collect();
        assert!(!chapter.is_empty());
        for exercise in chapter {
            assert!(!is_vectorised(exercise, exercise.start(Language::Rust)));
            assert!(is_vectorised(exercise, exercise.solution(Language::Rust).unwrap()));
        }
    }
}
