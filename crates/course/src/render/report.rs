//! What a check found, in a student's words.

use serde_json::json;
use veclife_common::named::Named;
use veclife_common::page::{Block, Page, heading, prose};
use veclife_common::text::{draw, styled};
use veclife_common::wording::{counted, printable};

use super::arrays::{self, Beside};
use super::help::help;
use super::page;
use super::sentences::{
    COST_HEADER, cost, describe_fault, ended, first_words, habit, room, speed, waste,
};
use crate::check::assembly::Loop;
use crate::check::cases::Case;
use crate::check::costs::{CLEAR_GAIN, Costs, Waste};
use crate::check::faults::{Fault, Mismatch};
use crate::check::finding::{Finding, Pass, Scene};
use crate::check::growth::{Growth, Way};
use crate::check::protocol::Problem;
use crate::exercise::{Exercise, Needs};
use crate::value::tuple;
use crate::{Language, Verdict, source};

const MOST_PROBLEMS: usize = 2;
const MOST_LINES: usize = 16;

/// A checked file, and what was found.
pub struct Report {
    pub exercise: Exercise,
    pub language: Language,
    /// The file's path, safe to print.
    pub file: String,
    pub source: String,
    pub finding: Finding,
}

impl Report {
    /// The finding in one line.
    pub fn summary(&self) -> String {
        match &self.finding {
            Finding::Todo => "The function is not written yet.".into(),
            Finding::Broken(problems) => {
                let verb = if self.language == Language::Rust { "compile" } else { "load" };
                format!("The file does not {verb}{}", first_words(problems.first()))
            }
            Finding::Signature(_) => {
                format!("The check cannot call your function `{}`.", self.exercise.function())
            }
            Finding::Raised(problem, _) => {
                format!("Your function stopped{}", first_words(Some(problem)))
            }
            Finding::Ended(ending, _) => ended(ending),
            Finding::Wrong(_, Mismatch { expected, answer, faults, .. }) => {
                let describe = |fault| describe_fault(fault, expected, answer.as_ref());
                faults.iter().map(describe).collect::<Vec<_>>().join(" ")
            }
            Finding::Grows { growth, .. } => {
                format!("The answers are right, but line {} {}.", growth.work.line, habit(growth))
            }
            Finding::Scalar(..) => {
                "The answers are right, but your function is not near the speed of our solution."
                    .into()
            }
            Finding::Wasteful(found) => waste(found),
            Finding::Passed(pass) => speed(&pass.costs),
        }
    }

    pub fn json(&self) -> serde_json::Value {
        json!({
            "exercise": self.exercise.name,
            "language": self.language.name(),
            "file": self.file,
            "verdict": self.finding.verdict().name(),
            "line": self.finding.line(),
            "summary": self.summary(),
            "speed_up": self.finding.pass().map(|pass| pass.costs.speed_up()),
            "cause": self.finding.cause(),
            "report": self.with_next_step(false),
            "peak_bytes": self.finding.costs().map(|costs| costs.yours.bytes as u64),
        })
    }

    pub fn verdict(&self, colour: bool) -> String {
        let verdict = self.finding.verdict();
        let tone = match verdict {
            Verdict::Ok => "32",
            Verdict::Todo | Verdict::NotVectorised | Verdict::Wasteful => "33",
            _ => "31",
        };
        styled(&verdict.to_string(), tone, colour)
    }

    /// The report, and then the exercise if it is not begun, or a solution if it is done.
    pub fn with_next_step(&self, colour: bool) -> String {
        let Report { ref exercise, language, .. } = *self;
        let next = match self.finding {
            // It is not from a course.
            _ if exercise.chapter.is_empty() => None,
            Finding::Todo => Some(super::statement(exercise, language)),
            Finding::Passed(_) if exercise.languages().len() == 2 => {
                Some(super::solution(exercise, language.other()))
            }
            _ => None,
        };
        let pages = [self.page(colour)].into_iter().chain(next);
        pages.map(|page| draw(&page, colour)).collect::<Vec<_>>().join("\n")
    }

    pub fn page(&self, colour: bool) -> Page {
        let verdict = self.verdict(colour);
        page(
            format!("{} in {}: {verdict}", self.exercise.name, self.language.title()),
            self.blocks(),
        )
    }

    fn blocks(&self) -> Vec<Block> {
        let summary = vec![prose(self.summary())];
        let parts = match &self.finding {
            Finding::Todo => vec![vec![prose(format!("Write your function in {}.", self.file))]],
            Finding::Broken(problems) => vec![self.problems(problems)],
            Finding::Signature(problems) => vec![summary, self.signature(problems)],
            Finding::Raised(problem, scene) => {
                vec![self.problem(problem), self.cause(), self.scene(scene)]
            }
            Finding::Ended(_, scene) => {
                vec![summary, scene.iter().flat_map(|scene| self.scene(scene)).collect()]
            }
            Finding::Wrong(scene, mismatch) => {
                vec![summary, self.cause(), self.wrong(scene, mismatch)]
            }
            Finding::Grows { growth, inputs, whole, costs } => {
                let rule = format!("Indices pass at {CLEAR_GAIN} times the speed of the loop.");
                let rule = (self.language == Language::Rust).then(|| prose(rule));
                let too_slow =
                    rule.filter(|_| costs.is_some()).into_iter().chain(costs.iter().map(table));
                vec![summary, self.quote(), self.grows(growth, inputs, *whole), too_slow.collect()]
            }
            Finding::Scalar(turn, costs) => {
                vec![summary, vec![table(costs)], self.quote(), slow_loop(turn.as_ref())]
            }
            Finding::Wasteful(waste) => vec![summary, growth_table(waste)],
            Finding::Passed(pass) => vec![summary, self.passed(pass)],
        };
        parts.into_iter().flatten().collect()
    }

    fn cause(&self) -> Vec<Block> {
        let title = heading("Your answers are those of a known mistake");
        self.finding.cause().map_or(Vec::new(), |cause| vec![title, prose(cause)])
    }

    /// The student's line that the finding points at.
    fn quote(&self) -> Vec<Block> {
        self.quote_line(self.finding.line()).into_iter().collect()
    }

    fn quote_line(&self, number: Option<usize>) -> Option<Block> {
        let number = number?;
        let text: String =
            self.source.lines().nth(number.checked_sub(1)?)?.chars().take(200).collect();
        let place = format!("{}:{number}", self.file);
        Some(Block::Code(vec![place, format!("    {}", printable(text.trim()))]))
    }

    fn problems(&self, problems: &[Problem]) -> Vec<Block> {
        let mut blocks: Vec<Block> =
            problems.iter().take(MOST_PROBLEMS).flat_map(|problem| self.problem(problem)).collect();
        if let Some(left @ 1..) = problems.len().checked_sub(MOST_PROBLEMS) {
            blocks.push(prose(format!("After that comes {}.", counted(left, "more error"))));
        }
        blocks
    }

    fn problem(&self, problem: &Problem) -> Vec<Block> {
        // The compiler quotes the line itself.
        let from_compiler = problem.message.starts_with("error");
        let quote = self.quote_line(problem.line).filter(|_| !from_compiler);
        let message =
            excerpt(&problem.message.replace("--> answer.rs", &format!("--> {}", self.file)));
        let help = help(&problem.message, self.language).map(|help| prose(format!("Help: {help}")));
        quote.into_iter().chain([message]).chain(help).collect()
    }

    fn signature(&self, problems: &[Problem]) -> Vec<Block> {
        let (start, name) = (self.exercise.start(self.language), self.exercise.function());
        let (title, signature) = match &self.exercise.samples {
            Some(samples) => {
                ("It could start like this", super::own::rust_signature(&self.exercise, samples))
            }
            None => ("It must start like this", source::signature(start, name, self.language)),
        };
        let mut blocks = vec![heading(title), super::code(signature.trim_end_matches(" {"))];
        if let Some(first) = problems.first().and_then(|problem| problem.message.lines().next()) {
            blocks.extend([heading("The compiler says"), excerpt(first)]);
        }
        blocks
    }

    fn scene(&self, scene: &Scene) -> Vec<Block> {
        let inputs = arrays::beside(&arrays::inputs(&self.exercise, &scene.given, &[]));
        [heading("It happened with this input"), inputs].into_iter().chain(printed(scene)).collect()
    }

    fn wrong(&self, scene: &Scene, mismatch: &Mismatch) -> Vec<Block> {
        let Mismatch { label, expected, answer, faults } = mismatch;
        let answer = answer.as_ref();
        let first =
            faults.iter().find_map(|it| if let Fault::Values(at) = it { Some(at) } else { None });
        let focus = first.map_or(&[][..], Vec::as_slice);
        let name = |whose| arrays::answer_name(whose, label);
        let mut answers =
            vec![arrays::panel(&name("expected"), expected, focus, answer.map(Beside::Answer))];
        answers.extend(
            answer.map(|it| {
                arrays::panel(&name("yours"), it, focus, Some(Beside::Expected(expected)))
            }),
        );
        let mut blocks = vec![
            heading("An input that fails"),
            arrays::beside(&arrays::inputs(&self.exercise, &scene.given, focus)),
            arrays::beside(&answers),
        ];
        if !focus.is_empty() {
            blocks.push(Block::Legend(" * marks a value that differs"));
        }
        let own = answer.filter(|_| first.is_some() && self.exercise.chapter.is_empty());
        blocks.extend(own.map(|answer| prose(super::own::extent(expected, answer))));
        blocks.extend(printed(scene));
        blocks
    }

    fn grows(&self, growth: &Growth, inputs: &[Case; 2], whole: bool) -> Vec<Block> {
        let (unit, advice) = match growth.work.way {
            Way::Cell | Way::View => (
                "different indices",
                "Let ndarray walk the array: use views with `+` and `-`, `mapv`, `Zip`, or a \
                 method such as `sum_axis`.",
            ),
            Way::Objects => ("Python objects", "Keep the values inside numpy arrays of numbers."),
            Way::Walk => (
                "items",
                "Give the whole array to numpy's own operators and functions, such as `np.sum`.",
            ),
            Way::Line | Way::Library | Way::Vectorize => (
                "turns",
                "Loops, comprehensions, recursion and `np.apply_along_axis` all repeat Python \
                 code. In vectorised code, Python does the same few steps at every size, and \
                 numpy's own loops do the rest.",
            ),
        };
        let [small, big] = inputs.each_ref().map(|case| self.shapes(case));
        let at_least = if whole { "" } else { "at least " };
        let (before, after) = (growth.before, growth.work.distinct);
        let counts =
            [format!("{before} {unit} for {small}"), format!("{at_least}{after} {unit} for {big}")];
        vec![heading("That work grows with the array"), Block::Code(counts.into()), prose(advice)]
    }

    /// The arrays of a call, such as `a (2, 3) and b (4, 3)`.
    fn shapes(&self, case: &Case) -> String {
        let pairs = self.exercise.inputs.iter().zip(case);
        let has_array = case.iter().any(|value| !value.shape.is_empty());
        let shapes = pairs.filter_map(|(input, it)| match it.shape.is_empty() {
            false => Some(format!("{} {}", input.name, tuple(&it.shape))),
            true => (!has_array)
                .then(|| format!("{} = {}", input.name, arrays::exact(it.at(&[]), it.kind()))),
        });
        shapes.collect::<Vec<_>>().join(" and ")
    }

    fn passed(&self, pass: &Pass) -> Vec<Block> {
        let title = format!("Measured just now, with {}", self.shapes(&pass.timed));
        let mut blocks =
            Vec::from_iter(self.exercise.samples.as_deref().map(super::own::tried).map(prose));
        blocks.extend([heading(&title), table(&pass.costs)]);
        blocks.extend(room(&pass.costs).map(prose));
        blocks.extend(
            pass.warning.iter().map(|it| prose(format!("numpy warned: {}", printable(it)))),
        );
        if self.exercise.needs == Needs::PackedInstructions && !pass.costs.solution_gains() {
            blocks.push(prose(
                "With this compiler our solution has no clear gain, so every right answer passes.",
            ));
        }
        if !pass.observed {
            blocks
                .push(prose("The check could not follow this code, so it may not be vectorised."));
        }
        if let Some(packed) = &pass.packed {
            blocks.extend([heading("Your loop has packed instructions"), listing(packed)]);
        }
        blocks
    }
}

fn table(Costs { the_loop, yours, solution }: &Costs) -> Block {
    let mut rows =
        vec![COST_HEADER.into(), cost("the loop", *the_loop), cost("your function", *yours)];
    rows.extend(solution.map(|solution| cost("our solution", solution)));
    Block::Code(rows)
}

fn growth_table(Waste { size, sizes, yours, solution, .. }: &Waste) -> Vec<Block> {
    let mut rows = vec![COST_HEADER.into()];
    for (who, costs) in [("yours", yours), ("ours", solution)] {
        rows.extend([0, 1].map(|it| cost(&format!("{who}, {size} = {}", sizes[it]), costs[it])));
    }
    let advice =
        "Look for a loop, a table, a window or a copy that covers this size once for every value.";
    vec![Block::Code(rows), prose(advice)]
}

fn slow_loop(turn: Option<&Loop>) -> Vec<Block> {
    let Some(turn) = turn else { return Vec::new() };
    let title = match turn.packed {
        0 => "No instruction in one turn of the loop is packed".into(),
        _ if turn.is_vectorised() => {
            "One loop is packed, but that alone does not make the function fast".into()
        }
        _ => format!("It has packed instructions, but {} branches in each turn", turn.branches),
    };
    vec![heading(&title), listing(turn)]
}

fn listing(turn: &Loop) -> Block {
    excerpt(&turn.instructions.join("\n"))
}

fn printed(scene: &Scene) -> impl Iterator<Item = Block> {
    let blocks = [heading("Your code printed"), excerpt(&scene.printed)];
    (!scene.printed.is_empty()).then_some(blocks).into_iter().flatten()
}

/// The start of a text that we did not write.
fn excerpt(text: &str) -> Block {
    let safe =
        |line: &str| printable(&line.replace('\t', "    ").chars().take(400).collect::<String>());
    let mut lines: Vec<String> = text.lines().take(MOST_LINES).map(safe).collect();
    if text.lines().count() > MOST_LINES {
        lines.push("...".into());
    }
    Block::Code(lines)
}
