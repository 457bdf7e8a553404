//! Compiling and running a student's Rust function.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use veclife_common::wording::printable;
use veclife_system::execution::Ending;
use veclife_system::process::execute;

use super::cargo::{self, Libraries};
use super::scratch::Scratch;
use crate::check::assembly::{self, Loop};
use crate::check::diagnostics;
use crate::check::finding::Finding;
use crate::check::probes::add_probes;
use crate::check::program::{self, SOURCE};
use crate::check::protocol::{Job, Problem, Who};
use crate::check::{Runner, Session, Stop};
use crate::exercise::Exercise;
use crate::{Language, source};

/// Overflow checks are on without optimisation, and line numbers lead a panic back to the student.
const CHECKED: &[&str] = &["-Copt-level=0", "-Cdebuginfo=line-tables-only"];
const OPTIMISED: &[&str] = &["-Copt-level=3", "-Cstrip=debuginfo"];
const ALONE: &[&str] = &["--crate-type=lib", "--emit=metadata"];
const ASSEMBLY: &[&str] = &[
    "--crate-type=lib",
    "--emit=asm",
    "-Copt-level=3",
    "-Ccodegen-units=1",
    "-Cdebuginfo=line-tables-only",
];
const INTEL_SYNTAX: &str = "-Cllvm-args=-x86-asm-syntax=intel";

pub struct Rust<'a> {
    exercise: &'a Exercise,
    source: String,
    libraries: Libraries,
    scratch: Scratch,
    /// Whether the checked program has its probes, once it is built.
    probed: Option<bool>,
    is_optimised: bool,
}

impl<'a> Rust<'a> {
    /// With a `home`, the file may have modules beside it.
    pub fn new(
        exercise: &'a Exercise,
        text: &str,
        home: Option<PathBuf>,
        scratch: Scratch,
    ) -> Result<Rust<'a>, String> {
        let (mut source, libraries) = (source::without_scaffolding(text), cargo::libraries()?);
        if let Some(folder) = home.as_deref().and_then(Path::parent) {
            source = source::with_modules_in(folder, &source);
        }
        Ok(Rust { exercise, source, libraries, scratch, probed: None, is_optimised: false })
    }

    /// Gives the compiler's errors, if there are any.
    fn compile(&self, code: &str, flags: &[&str], output: &str) -> Result<Vec<Problem>, Stop> {
        self.scratch.write(SOURCE, code).map_err(Stop::Trouble)?;
        let mut rustc = self.libraries.rustc();
        rustc.current_dir(self.scratch.folder()).args(flags).args([SOURCE, "-o", output]);
        let execution = execute(rustc, "", super::compiling(self.scratch.limits));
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
                Err(Stop::Trouble(format!("rustc failed ({how})\n{}", said.join("\n"))))
            }
            limit => Err(Finding::Ended(limit, None).into()),
        }
    }

    fn build(
        &self,
        code: &str,
        others: &[Who],
        flags: &[&str],
        name: &str,
    ) -> Result<Vec<Problem>, Stop> {
        // A user's own loop is in Python only.
        let others = if self.exercise.program.is_some() { &[] } else { others };
        self.compile(
            &program::whole(self.exercise, code, others),
            flags,
            &format!("{name}{EXE_SUFFIX}"),
        )
    }

    /// Says whether the probes are in. Errors are taken from the text as the student wrote it.
    fn build_checked(&self) -> Result<bool, Stop> {
        if self.build(&add_probes(&self.source), &[Who::Loop], CHECKED, "checked")?.is_empty() {
            return Ok(true);
        }
        fail_with(self.compile(&self.source, ALONE, "alone")?, Finding::Broken)?;
        let problems = self.build(&self.source, &[Who::Loop], CHECKED, "checked")?;
        // Some errors, such as a constant that overflows, come only when code is generated.
        let theirs = self.are_the_students(&problems);
        fail_with(problems, if theirs { Finding::Broken } else { Finding::Signature })?;
        Ok(false)
    }

    fn are_the_students(&self, problems: &[Problem]) -> bool {
        let lines = self.source.lines().count();
        problems.iter().all(|problem| problem.line.is_some_and(|line| line <= lines))
    }

    fn run(&self, name: &str, jobs: &[Job]) -> Result<Session, Stop> {
        let mut command = Command::new(self.scratch.folder().join(format!("{name}{EXE_SUFFIX}")));
        command.current_dir(self.scratch.folder());
        self.scratch.run(command, jobs)
    }
}

fn fail_with(problems: Vec<Problem>, finding: fn(Vec<Problem>) -> Finding) -> Result<(), Stop> {
    if problems.is_empty() { Ok(()) } else { Err(finding(problems).into()) }
}

impl Runner for Rust<'_> {
    fn run_checked(&mut self, jobs: &[Job]) -> Result<Session, Stop> {
        let observed = self.probed.map_or_else(|| self.build_checked(), Ok)?;
        self.probed = Some(observed);
        Ok(Session { observed, ..self.run("checked", jobs)? })
    }

    fn run_optimised(&mut self, jobs: &[Job]) -> Result<Session, Stop> {
        if std::mem::replace(&mut self.is_optimised, true) {
            return self.run("optimised", jobs);
        }
        let problems =
            self.build(&self.source, &[Who::Loop, Who::Solution], OPTIMISED, "optimised")?;
        if !self.are_the_students(&problems) {
            let said = printable(&problems[0].message);
            return Err(Stop::Trouble(format!("the optimised program does not compile: {said}")));
        }
        fail_with(problems, Finding::Broken)?;
        self.run("optimised", jobs)
    }

    fn run_traps(&mut self, jobs: &[Job]) -> Result<Session, Stop> {
        let code = self.exercise.plain_loop(Language::Rust);
        let traps = Who::traps(self.exercise, Language::Rust);
        fail_with(self.build(code, &traps, CHECKED, "traps")?, Finding::Broken)?;
        self.run("traps", jobs)
    }

    fn compiled_loop(&mut self) -> Result<Option<Loop>, Stop> {
        if !cfg!(any(target_arch = "x86_64", target_arch = "aarch64")) {
            return Ok(None);
        }
        let syntax = if cfg!(target_arch = "x86_64") { &[INTEL_SYNTAX][..] } else { &[] };
        let code = program::exported(self.exercise, &self.source);
        fail_with(
            self.compile(&code, &[ASSEMBLY, syntax].concat(), "answer.s")?,
            Finding::Signature,
        )?;
        let listing = fs::read_to_string(self.scratch.folder().join("answer.s"))
            .map_err(|error| Stop::Trouble(format!("cannot read the assembly: {error}")))?;
        // A loop that is all library code may be placed after the function's closing brace.
        let has_words = |&line: &usize| {
            self.source.lines().nth(line - 1).is_some_and(|it| it.contains(char::is_alphanumeric))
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
    use crate::exercise::Needs;

    /// .ci/course runs this for other computers, with RUSTC and VECLIFE_TEST_TARGET.
    #[test]
    #[ignore = "it needs VECLIFE_TEST_TARGET"]
    fn in_the_last_chapter_each_loop_is_scalar_and_each_solution_is_packed() {
        let target = std::env::var("VECLIFE_TEST_TARGET").unwrap();
        let is_vectorised = |exercise, source| {
            let mut rustc = cargo::rustc();
            rustc.args(ASSEMBLY).args([INTEL_SYNTAX, "--target", &target, "-", "-o", "-"]);
            let mut rustc = rustc.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
            let code = program::exported(exercise, source);
            rustc.stdin.take().unwrap().write_all(code.as_bytes()).unwrap();
            let listing = String::from_utf8(rustc.wait_with_output().unwrap().stdout).unwrap();
            let found = assembly::main_loop(&listing, "<anon>").expect("a loop");
            println!("{}: {found:#?}", exercise.name);
            found.is_vectorised()
        };
        let course = crate::course::ours();
        let chapter: Vec<_> =
            course.exercises().filter(|it| it.needs == Needs::PackedInstructions).collect();
        assert!(!chapter.is_empty());
        for exercise in chapter {
            assert!(!is_vectorised(exercise, exercise.start(Language::Rust)));
            assert!(is_vectorised(exercise, exercise.solution(Language::Rust)));
        }
    }
}
